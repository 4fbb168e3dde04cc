package latewait

// A server is stopped gracefully, with no limit or with a step that the limit leaves out.

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

func ServeUntil(ctx context.Context, srv *http.Server) error {
	go srv.ListenAndServe()
	<-ctx.Done()
	return srv.Shutdown(context.WithoutCancel(ctx)) // want `srv.Shutdown has no limit.*latewait`
}

func ServeInGroup(ctx context.Context, srv *http.Server) error {
	g, ctx := errgroup.WithContext(ctx)
	g.Go(srv.ListenAndServe)
	g.Go(func() error {
		<-ctx.Done()
		return srv.Shutdown(context.TODO()) // want `stays open.*latewait`
	})
	return g.Wait()
}

func ServeUntilFixed(ctx context.Context, srv *http.Server) error {
	go srv.ListenAndServe()
	<-ctx.Done()
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer cancel()
	return srv.Shutdown(grace)
}

func StopOrForce(srv *http.Server) error {
	defer time.AfterFunc(time.Minute, func() { srv.Close() }).Stop()
	return srv.Shutdown(context.Background())
}

func StopOrLeave(srv *http.Server) error {
	stopped := make(chan error, 1)
	go func() { stopped <- srv.Shutdown(context.Background()) }()
	select {
	case err := <-stopped:
		return err
	case <-time.After(time.Minute):
		return srv.Close()
	}
}

type Site struct{ srv *http.Server }

func (s *Site) Close() error {
	return s.srv.Shutdown(context.Background()) // want `stays open.*latewait`
}

func (s *Site) Shutdown(ctx context.Context) error { return s.srv.Shutdown(ctx) }

func TakeDown(s *Site) error {
	return s.Shutdown(context.Background()) // want `s.Shutdown has no limit.*latewait`
}

type Mailer struct {
	outbox chan func()
	wg     sync.WaitGroup
}

func NewMailer() *Mailer {
	m := &Mailer{outbox: make(chan func(), 8)}
	m.wg.Go(func() {
		for send := range m.outbox {
			send()
		}
	})
	return m
}

func (m *Mailer) Shutdown(ctx context.Context, srv *http.Server) error {
	err := srv.Shutdown(ctx)
	close(m.outbox)
	m.wg.Wait() // want `ctx limits this shutdown.*latewait`
	return err
}

func (m *Mailer) Stop(ctx context.Context) error {
	close(m.outbox)
	sent := make(chan struct{})
	go func() { m.wg.Wait(); close(sent) }()
	select {
	case <-sent:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func StopAll(srv *http.Server, flush func() error) error {
	flushed := make(chan error, 1)
	go func() { flushed <- flush() }()
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	err := srv.Shutdown(ctx)
	return errors.Join(err, <-flushed) // want `ctx limits this shutdown.*latewait`
}
