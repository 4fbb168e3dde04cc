package guards

import "context"

// A channel that nobody waits on limits nothing.

type Renderer struct {
	spare  chan *int
	latest chan struct{}
}

func (r *Renderer) TakesSpareIfAny(ctx context.Context, render func(int)) error {
	var id *int
	select {
	case id = <-r.spare:
	default:
		id = new(int)
	}
	n, done := *id, make(chan struct{})
	go func() { defer close(done); render(n) }()
	defer func() {
		select {
		case r.spare <- id:
		default:
		}
	}()
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *Renderer) MakesRoomForSignal(render func()) {
	select {
	case <-r.latest:
	default:
	}
	go func() { render() }()
	r.latest <- struct{}{}
}
