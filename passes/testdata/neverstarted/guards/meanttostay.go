package guards

import (
	"context"
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// What is not given back is meant to stay.

type Logins struct{ recent atomic.Int32 }

// A refused try is a recent one too.
func (l *Logins) CountsRecentTries() bool {
	if l.recent.Add(1) > 5 {
		return false
	}
	time.AfterFunc(time.Minute, func() { l.recent.Add(-1) })
	return true
}

// The failure ends the whole group, and the count with it.
func CountDiesWithGroup(ctx context.Context, next func(context.Context) (string, error), crawl func(string)) error {
	g, ctx := errgroup.WithContext(ctx)
	var active atomic.Int32
	for range 4 {
		g.Go(func() error {
			for ctx.Err() == nil {
				if active.Add(1) > 100 {
					return errors.New("too many pages at once")
				}
				page, err := next(ctx)
				if err != nil {
					return err
				}
				go func() { defer active.Add(-1); crawl(page) }()
			}
			return ctx.Err()
		})
	}
	return g.Wait()
}

type Drafts struct{ open sync.Map }

// The entry is dropped only if the verdict is against it.
func (d *Drafts) KeepsApprovedEntry(id string, verdict <-chan bool) {
	d.open.Store(id, true)
	go func() {
		if approved := <-verdict; approved {
			return
		}
		d.open.Delete(id)
	}()
}

// The callback closes the connection only to interrupt the session, which owns it.
func CallbackOnlyInterrupts(ctx context.Context, addr string, session func(net.Conn) error) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return err
	}
	stop := context.AfterFunc(ctx, func() { conn.Close() })
	err = session(conn)
	stop()
	return err
}
