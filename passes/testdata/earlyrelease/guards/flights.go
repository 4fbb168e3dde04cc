package guards

// The permit is held until the shared call, or the handler, has returned.

import (
	"context"
	"net/http"

	"golang.org/x/sync/semaphore"
	"golang.org/x/sync/singleflight"
)

func JoinsTheSharedCall(ctx context.Context, sem *semaphore.Weighted, flights *singleflight.Group, load func() (any, error)) (any, error) {
	if err := sem.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer sem.Release(1)
	result := <-flights.DoChan("all", load)
	return result.Val, result.Err
}

type Doorman struct {
	next  http.Handler
	slots chan struct{}
}

func NewDoorman(next http.Handler, max int) *Doorman {
	return &Doorman{next: http.StripPrefix("/api", next), slots: make(chan struct{}, max)}
}

func (d *Doorman) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	d.slots <- struct{}{} // want `does not watch r.Context.*uninterruptible`
	d.next.ServeHTTP(w, r)
	<-d.slots
}
