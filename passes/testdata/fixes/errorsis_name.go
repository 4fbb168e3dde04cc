package fixes

// The variable's name does not make it the target.

import (
	"context"
	"net/http"
)

func NamedLikeTheTarget(c *http.Client, req *http.Request) bool {
	_, errCanceled := c.Do(req)
	return errCanceled == context.Canceled // want `timeouterr`
}
