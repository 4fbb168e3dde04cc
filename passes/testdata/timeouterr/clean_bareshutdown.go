package timeouterr

// Shutdown returns the context's error bare.

import (
	"context"
	"errors"
	"log"
	"net/http"
)

func Drain(ctx context.Context, srv *http.Server) error {
	err := srv.Shutdown(ctx)
	if err == context.DeadlineExceeded {
		log.Print("closing the remaining connections")
		return errors.Join(err, srv.Close())
	}
	return err
}
