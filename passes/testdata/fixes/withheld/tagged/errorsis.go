// Package tagged declares errors in a file that this build leaves out, so no file may import that name.
package tagged

import (
	"context"
	"net/http"
)

func WasCancelled(req *http.Request) bool {
	_, err := http.DefaultClient.Do(req)
	return err == context.Canceled // want `timeouterr`
}
