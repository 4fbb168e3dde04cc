package intests

import (
	"context"
	"net/http"
)

// A check that cannot match is as wrong in a test, so it needs no -strict.
func timesOut(req *http.Request) bool {
	_, err := http.DefaultClient.Do(req)
	return err == context.DeadlineExceeded // want `wrapped.*timeouterr`
}
