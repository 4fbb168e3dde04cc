package guards

import "time"

type Transfer struct {
	Done chan struct{}
	Err  error
}

func startTransfer(move func() error) *Transfer {
	t := &Transfer{Done: make(chan struct{})}
	go func() {
		t.Err = move()
		close(t.Done)
	}()
	return t
}

// The handle is made to be returned while its goroutine runs: Done says when to read it.
func HandleIsReturned(move func() error) *Transfer {
	t := startTransfer(move)
	select {
	case <-t.Done:
	case <-time.After(time.Second):
	}
	return t
}
