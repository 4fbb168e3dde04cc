package strict

// The pause holds up little, or nobody.

import (
	"context"
	"os"
	"os/exec"
	"time"
)

func SpacesOutMessages(ctx context.Context, messages <-chan string, send func(string)) {
	for {
		select {
		case <-ctx.Done():
			return
		case m := <-messages:
			send(m)
			time.Sleep(5 * time.Second) // want `pauses this loop.*uninterruptible`
		}
	}
}

func SpacesOutSteps(ctx context.Context, step func(context.Context, int)) {
	for i := range 10 {
		step(ctx, i)
		time.Sleep(5 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}

func OvershootsOwnDeadline(isUp func() bool) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	for !isUp() {
		if err := ctx.Err(); err != nil {
			return err
		}
		time.Sleep(time.Second) // want `pauses this loop.*uninterruptible`
	}
	return nil
}

func PollerIsLeftBehind(ctx context.Context, ping func(context.Context) error) error {
	up := make(chan struct{})
	go func() {
		defer close(up)
		for ping(ctx) != nil && ctx.Err() == nil {
			time.Sleep(5 * time.Second) // want `pauses this loop.*uninterruptible`
		}
	}()
	select {
	case <-up:
		return ctx.Err()
	case <-ctx.Done():
		return ctx.Err()
	}
}

func SharesTerminal(ctx context.Context) error {
	cmd := exec.Command("editor") // want `is not given.*uninterruptible`
	cmd.Stdin = os.Stdin
	return cmd.Run()
}

type Poller struct{ root context.Context }

func NewPoller() *Poller { return &Poller{root: context.Background()} }

func (p *Poller) FieldNeverEnds(isUp func() bool) error {
	for !isUp() {
		if err := p.root.Err(); err != nil {
			return err
		}
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
	return nil
}

func FollowsTicker(ctx context.Context, isUp func() bool) error {
	tick := time.NewTicker(time.Second)
	defer tick.Stop()
	for !isUp() {
		if err := ctx.Err(); err != nil {
			return err
		}
		<-tick.C // want `pauses this loop.*uninterruptible`
	}
	return nil
}
