package stillinuse

// In the first of each pair, the way in which the wait ends shows that the work is over.

import (
	"context"
	"time"
)

func SumUnlessBroken(add func(chan<- int) error) (sum int, err error) {
	broken, cancel := context.WithCancel(context.Background())
	defer cancel()
	sums := make(chan int, 1)
	go func() {
		defer close(sums)
		if err = add(sums); err != nil {
			cancel()
		}
	}()
	select {
	case sum = <-sums:
		return sum, nil
	case <-broken.Done():
		return 0, err
	}
}

func SumUnlessCancelled(ctx context.Context, add func() error) error {
	broken, cancel := context.WithCancel(ctx)
	defer cancel()
	var err error
	done := make(chan struct{})
	go func() {
		defer close(done)
		if err = add(); err != nil {
			cancel()
		}
	}()
	select {
	case <-done:
		return nil
	case <-broken.Done():
		return err // want `err is used while the work can still write it.*stillinuse`
	}
}

func CloseIfAllVoted(voters []func() bool) {
	votes := make(chan bool, len(voters))
	for _, vote := range voters {
		go func() { votes <- vote() }()
	}
	counted, late := 0, time.After(time.Second)
count:
	for range voters {
		select {
		case <-votes:
			counted++
		case <-late:
			break count
		}
	}
	if counted == len(voters) {
		close(votes)
	}
}

func CloseWhoeverVoted(voters []func() bool) {
	votes := make(chan bool, len(voters))
	for _, vote := range voters {
		go func() { votes <- vote() }()
	}
	late := time.After(time.Second)
count:
	for range voters {
		select {
		case <-votes:
		case <-late:
			break count
		}
	}
	close(votes) // want `votes is closed while the work can still send on it.*stillinuse`
}

type Gauge struct{ ctx context.Context }

func (g *Gauge) Await(work func()) error {
	if g.ctx == nil {
		g.ctx = context.Background()
	}
	done := make(chan struct{})
	go func() { work(); close(done) }()
	for {
		select {
		case <-g.ctx.Done():
			return g.ctx.Err()
		case <-done:
			return nil
		}
	}
}

func MeasureIfInTime(ctx context.Context, measure func() int) (int, error) {
	var size int
	g := &Gauge{ctx: ctx}
	if err := g.Await(func() { size = measure() }); err != nil {
		return 0, err
	}
	return size, nil
}

func MeasureAnyway(ctx context.Context, measure func() int) (int, error) {
	var size int
	g := &Gauge{ctx: ctx}
	err := g.Await(func() { size = measure() })
	return size, err // want `size is used while the work can still write it.*stillinuse`
}
