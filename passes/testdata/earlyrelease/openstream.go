package earlyrelease

// A permit is given back as a stream that is still open is returned.

import (
	"context"
	"io"
	"net/http"

	"golang.org/x/sync/semaphore"
)

type Store interface {
	Open(ctx context.Context, name string) (io.ReadCloser, error)
	Changes(ctx context.Context) <-chan string
}

type Throttled struct {
	store Store
	next  http.RoundTripper
	sem   *semaphore.Weighted
}

func (t *Throttled) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	if err := t.sem.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer t.sem.Release(1) // want `as the open stream is returned.*earlyrelease`
	return t.store.Open(ctx, name)
}

func (t *Throttled) Changes(ctx context.Context) <-chan string {
	if !t.sem.TryAcquire(1) {
		return nil
	}
	changes := t.store.Changes(ctx)
	t.sem.Release(1) // want `open stream.*earlyrelease`
	return changes
}

func (t *Throttled) Body(req *http.Request) (io.ReadCloser, error) {
	if err := t.sem.Acquire(req.Context(), 1); err != nil {
		return nil, err
	}
	defer t.sem.Release(1) // want `open stream.*earlyrelease`
	resp, err := t.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	return resp.Body, nil
}

func (t *Throttled) Read(ctx context.Context, name string) ([]byte, error) {
	if err := t.sem.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer t.sem.Release(1)
	file, err := t.store.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

type heldFile struct {
	io.ReadCloser
	sem *semaphore.Weighted
}

func (h heldFile) Close() error {
	defer h.sem.Release(1)
	return h.ReadCloser.Close()
}

func (t *Throttled) OpenFixed(ctx context.Context, name string) (_ io.ReadCloser, err error) {
	if err := t.sem.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			t.sem.Release(1)
		}
	}()
	file, err := t.store.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	return heldFile{file, t.sem}, nil
}
