package variants

import (
	"context"
	"io"
	"net/http"
	"sync"
	"time"
)

type Spool struct {
	jobs chan func()
	wg   sync.WaitGroup
}

func (s *Spool) Start() {
	s.wg.Go(func() {
		for job := range s.jobs {
			job()
		}
	})
}

func (s *Spool) Stop(_ context.Context) {
	close(s.jobs)
	s.wg.Wait() // want `the caller's context limits this shutdown.*latewait`
}

// The timeout is for the server alone.
func (s *Spool) Shutdown(srv *http.Server, early bool) error {
	close(s.jobs)
	if early {
		s.wg.Wait()
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	err := srv.Shutdown(ctx)
	cancel()
	s.wg.Wait()
	return err
}

func (s *Spool) Terminate(ctx context.Context, inputs []io.Closer) {
	for _, input := range inputs {
		input.Close()
	}
	s.wg.Wait()
}

type Journal interface {
	NextID() (int, error)
	Append(context.Context, int) error
}

type Scribe struct {
	quit chan struct{}
	wg   sync.WaitGroup
}

func (s *Scribe) Start(ctx context.Context, j Journal, due <-chan struct{}) {
	s.wg.Go(func() {
		for {
			select {
			case <-s.quit:
				return
			case <-due:
				if id, err := j.NextID(); err == nil {
					j.Append(ctx, id)
				}
			}
		}
	})
}

func (s *Scribe) Stop(ctx context.Context) {
	close(s.quit)
	s.wg.Wait()
}

func StopAsAsked(srv *http.Server, gently bool) error {
	if gently {
		return srv.Shutdown(context.Background())
	}
	return srv.Close()
}

var (
	unsetServer *http.Server
	adminServer = &http.Server{}
)

func StopServers() {
	if unsetServer != nil {
		unsetServer.Shutdown(context.Background())
	}
	adminServer.Shutdown(context.Background()) // want `stays open.*latewait`
}

type Exchange struct {
	Abort, Report func(error)
}

func (e *Exchange) AbortAndJoin(talk func()) error {
	done := make(chan struct{})
	go func() { defer close(done); talk() }()
	select {
	case <-done:
		return nil
	case <-time.After(time.Second):
		e.Abort(io.ErrNoProgress)
		<-done
		return io.ErrNoProgress
	}
}

func (e *Exchange) ReportAndJoin(talk func()) error {
	done := make(chan struct{})
	go func() { defer close(done); talk() }()
	select {
	case <-done:
		return nil
	case <-time.After(time.Second):
		e.Report(io.ErrNoProgress)
		<-done // want `nothing has told the work.*latewait`
		return io.ErrNoProgress
	}
}

// Only a call that takes a context shows that it may be slow.
type Sampler struct {
	quit, gauged, pushed chan struct{}
	gauge                func() error
	push                 func(context.Context) error
}

func (s *Sampler) Start() {
	go func() { defer close(s.gauged); <-s.quit; _ = s.gauge() }()
	go func() { defer close(s.pushed); <-s.quit; _ = s.gauge(); _ = s.push(context.Background()) }()
}

func (s *Sampler) Stop(ctx context.Context) {
	close(s.quit)
	<-s.gauged
	<-s.pushed // want `ctx limits this shutdown.*latewait`
}
