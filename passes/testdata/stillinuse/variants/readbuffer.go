package variants

import (
	"context"
	"io"
	"sync"
)

// The receiver's buffer is a slice, which the next call reads into again.

type Modem struct {
	port    io.Reader
	frame   []byte
	mu      sync.Mutex
	block   [64]byte
	pending chan error
}

func (m *Modem) ReadsIntoKeptSlice(ctx context.Context) error {
	done := make(chan error, 1)
	go func() { _, err := io.ReadFull(m.port, m.frame); done <- err }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err() // want `next call uses a buffer.*stillinuse`
	}
}

func (m *Modem) ReadsUnderLock(ctx context.Context) error {
	done := make(chan error, 1)
	go func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		_, err := io.ReadFull(m.port, m.block[:])
		done <- err
	}()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (m *Modem) ResumesPendingRead(ctx context.Context) error {
	if m.pending == nil {
		done := make(chan error, 1)
		m.pending = done
		go func() { _, err := io.ReadFull(m.port, m.block[:]); done <- err }()
	}
	select {
	case err := <-m.pending:
		m.pending = nil
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (m *Modem) HangsUpForGood(ctx context.Context, hangUp func()) error {
	done := make(chan error, 1)
	go func() { _, err := io.ReadFull(m.port, m.block[:]); done <- err }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		hangUp()
		return ctx.Err()
	}
}
