package guards

// Something has told the work to stop, and the work can notice.

import (
	"context"
	"database/sql"
	"errors"
	"io"
	"net"
	"sync"
	"time"
)

func CloseThenJoin(ctx context.Context, step func()) {
	stop, done := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(done)
		for {
			select {
			case <-stop:
				return
			case <-time.After(time.Millisecond):
				step()
			}
		}
	}()
	<-ctx.Done()
	close(stop)
	<-done
}

func ConnectionClosedFirst(ctx context.Context, conn net.Conn) error {
	done := make(chan error, 1)
	go func() {
		_, err := io.ReadAll(conn)
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		conn.Close()
		<-done
		return ctx.Err()
	}
}

func ReturnsIfTheRequestFails(ctx context.Context, run, stop func() error) error {
	done := make(chan error, 1)
	go func() { done <- run() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		if err := stop(); err != nil {
			return err
		}
		return <-done
	}
}

func WorkHasTheSameContext(ctx context.Context, results chan<- int) error {
	done := make(chan error, 1)
	go func() {
		select {
		case results <- 1:
			done <- nil
		case <-ctx.Done():
			done <- ctx.Err()
		}
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return <-done
	}
}

func WorkHasItsOwnLimit(ctx context.Context, db *sql.DB) error {
	done := make(chan error, 1)
	go func() {
		own, cancel := context.WithTimeout(context.WithoutCancel(ctx), time.Second)
		defer cancel()
		done <- db.PingContext(own)
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return <-done
	}
}

type Prompt struct{ answer chan string }

func NewPrompt() *Prompt { return &Prompt{make(chan string, 1)} }

func (p *Prompt) Answer(text string) { p.answer <- text }

func (p *Prompt) AnotherMethodAnswers(ctx context.Context) string {
	select {
	case text := <-p.answer:
		return text
	case <-ctx.Done():
		return <-p.answer
	}
}

type Server struct {
	quit chan struct{}
	wg   sync.WaitGroup
}

func (s *Server) Close() {
	close(s.quit)
	s.wg.Wait()
}

func awaitReady(ready func() bool) error {
	limit := time.After(time.Second)
	for !ready() {
		select {
		case <-limit:
			return errors.New("not ready")
		case <-time.After(time.Millisecond):
		}
	}
	return nil
}

func CloseAfterPolling(s *Server, ready func() bool) error {
	defer s.Close()
	return awaitReady(ready)
}

func FreesItsOwnPlace(ctx context.Context, places chan string, name string, reply <-chan int) (int, error) {
	places <- name
	defer func() { <-places }()
	select {
	case n := <-reply:
		return n, nil
	case <-ctx.Done():
		return 0, ctx.Err()
	}
}
