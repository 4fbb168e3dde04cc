package guards

import "context"

type Seat struct{ Name string }

type Bench struct {
	free  chan struct{}
	seats func() *Seat
}

func (b *Bench) Take(ctx context.Context) *Seat {
	select {
	case <-ctx.Done():
		return b.seats()
	case <-b.free:
	}
	return b.seats()
}

func TestsWhatTheWaitGave(ctx context.Context, b *Bench, sit func(*Seat)) {
	seat := b.Take(ctx)
	if len(seat.Name) == 0 {
		return
	}
	sit(seat)
	b.free <- struct{}{}
}

type Responder struct{ serving context.Context }

func (r *Responder) DropsRequestsWhileDrained(read func() (string, error), answer func(string)) {
	for {
		request, err := read()
		if err != nil || r.serving.Err() != nil {
			continue
		}
		answer(request)
	}
}
