package strict

import (
	"context"
	"errors"
	"sync"
	"time"
)

type Neighbour struct {
	mu    sync.Mutex
	asked map[string]chan string
	gone  chan struct{}
}

func (n *Neighbour) Disconnect() { close(n.gone) }

func (n *Neighbour) forget(key string) {
	n.mu.Lock()
	delete(n.asked, key)
	n.mu.Unlock()
}

// The registry goes with its owner.
func (n *Neighbour) Ask(ctx context.Context, key string) (string, error) {
	reply := make(chan string, 1)
	n.mu.Lock()
	n.asked[key] = reply
	n.mu.Unlock()
	select {
	case <-ctx.Done():
		go func() {
			time.Sleep(time.Millisecond)
			n.forget(key)
		}()
		return "", ctx.Err()
	case <-n.gone:
		return "", errors.New("disconnected") // want `never removed.*neverstarted`
	case answer := <-reply:
		n.forget(key)
		return answer, nil
	}
}
