package strict

import (
	"context"
	"sync"
)

type mailroom struct {
	letters chan string
	unsent  sync.WaitGroup
}

func NewMailroom() *mailroom { return &mailroom{letters: make(chan string, 8)} }

func (m *mailroom) Post(letter string) {
	m.unsent.Add(1)
	m.letters <- letter
}

func (m *mailroom) Run(ctx context.Context, send func(string)) {
	for {
		select {
		case <-ctx.Done():
			return // want `^note: .*items still queued.*neverstarted`
		case letter := <-m.letters:
			send(letter)
			m.unsent.Done()
		}
	}
}

func (m *mailroom) Flush(ctx context.Context) error {
	sent := make(chan struct{})
	go func() {
		m.unsent.Wait()
		close(sent)
	}()
	select {
	case <-sent:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
