package stillinuse

// Close gives up on the group, and closes the channel that one of its members sends on.

import (
	"sync"
	"time"
)

type Recording struct {
	readers sync.WaitGroup
	lines   chan string
}

func (t *Recording) Start(read func() string) {
	t.readers.Add(1)
	go func() {
		defer t.readers.Done()
		t.lines <- read()
	}()
}

func (t *Recording) Close() {
	done := make(chan struct{})
	go func() {
		t.readers.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(time.Second):
	}
	close(t.lines) // want `closed while the work can still send.*stillinuse`
}

func (t *Recording) CloseFixed() {
	done := make(chan struct{})
	go func() {
		t.readers.Wait()
		close(done)
	}()
	select {
	case <-done:
		close(t.lines)
	case <-time.After(time.Second):
	}
}
