package uninterruptible

// A caller waits for its turn where its context cannot reach it.

import (
	"context"
	"fmt"
	"log"
	"log/slog"
	"net"
	"net/http"
	"sync"
	"time"
)

type Printer interface {
	Print(ctx context.Context, page string) error
}

type Spooler struct {
	printer Printer
	slots   chan struct{}
	pages   chan string
	counts  chan int

	mu    sync.Mutex
	freed *sync.Cond
	woken *sync.Cond
	idle  int
}

func (s *Spooler) PrintNow(ctx context.Context, page string) error {
	s.slots <- struct{}{} // want `the send on s.slots does not watch ctx.*uninterruptible`
	defer func() { <-s.slots }()
	return s.printer.Print(ctx, page)
}

func (s *Spooler) Spool(w http.ResponseWriter, r *http.Request) {
	s.pages <- r.FormValue("page") // want `the send on s.pages does not watch r.Context\(\).*uninterruptible`
}

func (s *Spooler) SpoolOrLeave(ctx context.Context, page string) error {
	select {
	case s.pages <- page:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *Spooler) Work() {
	for page := range s.pages {
		log.Print(s.printer.Print(context.Background(), page))
	}
}

// The receiver is never busy for long.
func (s *Spooler) Count(ctx context.Context, n int) { s.counts <- n }

func (s *Spooler) Total() (sum int) {
	for n := range s.counts {
		sum += n
	}
	return sum
}

func (s *Spooler) Take(ctx context.Context) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.idle == 0 && ctx.Err() == nil {
		s.freed.Wait() // want `s.freed.Wait cannot see ctx.*uninterruptible`
	}
}

func (s *Spooler) TakeOrLeave(ctx context.Context) {
	defer context.AfterFunc(ctx, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.woken.Broadcast()
	})()
	s.mu.Lock()
	defer s.mu.Unlock()
	for s.idle == 0 && ctx.Err() == nil {
		s.woken.Wait()
	}
}

func (s *Spooler) Refresh(ctx context.Context, client *http.Client, status *http.Request) error {
	s.mu.Lock() // want `s.mu is held across client.Do.*uninterruptible`
	defer s.mu.Unlock()
	resp, err := client.Do(status.WithContext(ctx))
	if err != nil {
		return err
	}
	s.idle = resp.StatusCode
	return resp.Body.Close()
}

func (s *Spooler) RefreshUnlocked(ctx context.Context, client *http.Client, status *http.Request) error {
	s.mu.Lock()
	s.idle = 0
	s.mu.Unlock()
	resp, err := client.Do(status.WithContext(ctx))
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

type News interface {
	Follow() <-chan string
	FollowUntil(ctx context.Context) <-chan string
}

func Ticker(news News) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for line := range news.Follow() { // want `this handler waits for its next message.*uninterruptible`
			fmt.Fprintln(w, line)
		}
	}
}

func TickerUntilGone(news News) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		for line := range news.FollowUntil(r.Context()) {
			fmt.Fprintln(w, line)
		}
	}
}

// Whoever waits for the group waits for ever.
func (s *Spooler) Report(ctx context.Context, running *sync.WaitGroup) {
	running.Add(1)
	go func(ctx context.Context) {
		defer running.Done()
		for range time.Tick(time.Minute) { // want `never checks ctx.*uninterruptible`
			slog.InfoContext(ctx, "spooling")
		}
	}(ctx)
}

type Line struct {
	mu   sync.Mutex
	dial func(context.Context) (net.Conn, error)
	conn net.Conn
}

func (l *Line) Open(ctx context.Context) (err error) {
	l.mu.Lock() // want `l.mu is held across l.dial.*uninterruptible`
	defer l.mu.Unlock()
	if l.conn == nil {
		l.conn, err = l.dial(ctx)
	}
	return err
}
