package guards

// The attempts that lose are left to finish, and their owner waits for them later.

import (
	"context"
	"sync"
)

type Mirrors struct {
	running sync.WaitGroup
	get     func(context.Context, string) ([]byte, error)
}

func (m *Mirrors) Wait() { m.running.Wait() }

func (m *Mirrors) Tracked(ctx context.Context, hosts []string) []byte {
	pages := make(chan []byte, len(hosts))
	for _, host := range hosts {
		m.running.Add(1)
		go func() {
			defer m.running.Done()
			page, _ := m.get(ctx, host)
			pages <- page
		}()
	}
	return <-pages
}

func (m *Mirrors) Forgotten(ctx context.Context, hosts []string) []byte {
	pages := make(chan []byte, len(hosts))
	for _, host := range hosts {
		go func() {
			page, _ := m.get(ctx, host) // want `the other attempts run on.*abandoned`
			pages <- page
		}()
	}
	return <-pages
}
