package fixes

import (
	"context"
	"errors"
	"net/http"
)

func AlreadyImported(req *http.Request) error {
	_, err := http.DefaultClient.Do(req)
	if err == context.Canceled { // want `wrapped.*timeouterr`
		return errors.New("cancelled")
	}
	return err
}
