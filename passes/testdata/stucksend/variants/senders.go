package variants

import "context"

type Client struct{ pending map[int]chan string }

func (c *Client) Call(ctx context.Context, id int) (string, error) {
	reply := make(chan string)
	c.pending[id] = reply
	select {
	case text := <-reply:
		return text, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (c *Client) Dispatch(id int, text string) {
	c.pending[id] <- text // want `receiver has left.*stucksend`
}

func ThreeSendersAndRoomForTwo(ctx context.Context, job func() error) error {
	done := make(chan error, 2)
	for range 3 {
		go func() { done <- job() }() // want `receiver has left.*stucksend`
	}
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func TwoSendsInARow(ctx context.Context, first, second func() error) error {
	done := make(chan error, 1)
	go func() {
		done <- first()
		done <- second() // want `receiver has left.*stucksend`
	}()
	for range 2 {
		select {
		case <-done:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func Callback(ctx context.Context, subscribe func(func(string))) (string, error) {
	events := make(chan string)
	subscribe(func(event string) { events <- event }) // want `receiver has left.*stucksend`
	select {
	case event := <-events:
		return event, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
