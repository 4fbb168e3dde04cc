package withheld

import (
	"context"
	"net/http"
)

type Verdict bool

func OfAnotherBooleanType(req *http.Request) Verdict {
	_, err := http.DefaultClient.Do(req)
	return err == context.Canceled // want `timeouterr`
}
