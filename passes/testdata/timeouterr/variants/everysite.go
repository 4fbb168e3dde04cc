package variants

import (
	"context"
	"fmt"
	"net/http"

	"example.com/shapes/timeouterr/lib"
)

func ComparesWithBothErrors(req *http.Request) string {
	_, err := http.DefaultClient.Do(req)
	switch err {
	case context.Canceled: // want `cannot match context.Canceled.*timeouterr`
		return "gone"
	case context.DeadlineExceeded: // want `cannot match context.DeadlineExceeded.*timeouterr`
		return "late"
	}
	return "other"
}

func FlattensForAnotherPackage(ctx context.Context) error {
	return lib.Again(func() error { // want `the test in lib.Again cannot match.*timeouterr`
		<-ctx.Done()
		return fmt.Errorf("gave up: %v", ctx.Err())
	})
}
