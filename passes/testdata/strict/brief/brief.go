// Package brief has calls that lack the context, and differ in how likely they are to outlast it.
package brief

import (
	"context"
	"database/sql"
	"net"
	"net/http"
	"os"
	"os/signal"
	"sync"
	"time"
)

type Shelf struct{ db *sql.DB }

func (s Shelf) PreparesThenHeeds(ctx context.Context, query string) error {
	stmt, err := s.db.Prepare(query) // want `^note: .*uninterruptible`
	if err != nil {
		return err
	}
	defer stmt.Close()
	_, err = stmt.ExecContext(ctx)
	return err
}

func (s Shelf) PreparesAndNeverHeeds(ctx context.Context, query string) error {
	stmt, err := s.db.Prepare(query) // want `^warning: .*uninterruptible`
	if err != nil {
		return err
	}
	defer stmt.Close()
	_, err = stmt.Exec()
	return err
}

func (s Shelf) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.db.Exec("DELETE FROM loans") // want `^warning: .*uninterruptible`
	net.Dial("tcp", r.Host)        // want `^warning: .*uninterruptible`
	http.Get(r.Referer())          // want `^warning: .*uninterruptible`
}

func (s Shelf) CheckInTime() error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	return s.check(ctx)
}

func (s Shelf) check(ctx context.Context) error {
	return s.db.Ping() // want `^error: .*uninterruptible`
}

func (s Shelf) Open() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	return s.create(ctx)
}

func (s Shelf) create(ctx context.Context) error {
	_, err := s.db.Exec("CREATE TABLE loans (id int)") // want `^note: .*uninterruptible`
	return err
}

type Scan struct{ finished *sync.Cond }

func (s *Scan) Join(ctx context.Context) {
	s.finished.L.Lock()
	defer s.finished.L.Unlock()
	s.finished.Wait() // want `^note: .*uninterruptible`
}
