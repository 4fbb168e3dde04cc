package expiredctx

// The time for a shutdown is gone before the shutdown begins.

import (
	"context"
	"log"
	"net/http"
	"os"
	"time"
)

func StopOnInterrupt(srv *http.Server, interrupts chan os.Signal) {
	grace, cancel := context.WithTimeout(context.Background(), 10*time.Second) // want `the timeout of grace starts before a wait with no limit.*expiredctx`
	go func() {
		defer cancel()
		<-interrupts
		log.Print(srv.Shutdown(grace))
	}()
}

func StopWithParent(ctx context.Context, srv *http.Server) error {
	grace, cancel := context.WithTimeout(context.Background(), 10*time.Second) // want `starts before a wait with no limit.*expiredctx`
	defer cancel()
	<-ctx.Done()
	return srv.Shutdown(grace)
}

func StopInTime(srv *http.Server, interrupts chan os.Signal) error {
	<-interrupts
	grace, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	return srv.Shutdown(grace)
}

// The limit is for the whole job, the wait for its input included.
func PayForNext(t Travel, seats chan string) error {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	return t.Pay(ctx, <-seats)
}

func StopOnEither(ctx context.Context, srv *http.Server, failed chan error) error {
	select {
	case err := <-failed:
		log.Print(err)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	return srv.Shutdown(grace) // want `srv.Shutdown is given a context that has already ended.*expiredctx`
}

func StopAfterServing(srv, metrics *http.Server) error {
	grace, cancel := context.WithDeadline(context.Background(), time.Now().Add(time.Minute)) // want `starts before a wait with no limit.*expiredctx`
	defer cancel()
	log.Print(srv.ListenAndServe())
	return metrics.Shutdown(grace)
}
