package guards

// A queue of messages is no pool of tokens, although one is taken out and another put in.

import "context"

type Inbox struct{ latest chan *string }

func (in *Inbox) ReplacesLatest(ctx context.Context, message *string, archive func(*string)) {
	select {
	case <-ctx.Done():
	case previous := <-in.latest:
		archive(previous)
	default:
	}
	select {
	case <-ctx.Done():
	case in.latest <- message:
	}
}
