package variants

import (
	"context"
	"sync"
	"time"
)

// What runs in a launcher's goroutine is still the code of the function that wrote it.

type Launcher struct{ running sync.WaitGroup }

func (l *Launcher) Go(task func()) {
	l.running.Add(1)
	go func() {
		defer l.running.Done()
		task()
	}()
}

func LosesCancelInLauncher(ctx context.Context, l *Launcher, probe func(context.Context) error) {
	l.Go(func() {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		if probe(ctx) != nil {
			return // want `not cancelled on this path.*uncancelled`
		}
		cancel()
	})
}

func FallsOffEndInLauncher(ctx context.Context, l *Launcher, probe func(context.Context) error) {
	l.Go(func() {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		if probe(ctx) != nil {
			cancel()
		}
	}) // want `not cancelled on this path.*uncancelled`
}

func CancelsInLauncher(ctx context.Context, l *Launcher, probe func(context.Context) error) {
	l.Go(func() {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel()
		probe(ctx)
	})
}

func probeEach(ctx context.Context, hosts <-chan string, probe func(context.Context, string)) {
	for host := range hosts {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		defer cancel() // want `pile up.*uncancelled`
		probe(ctx, host)
	}
}

func LaunchesItsPart(ctx context.Context, l *Launcher, hosts <-chan string, probe func(context.Context, string)) {
	l.Go(func() { probeEach(ctx, hosts, probe) })
}

func SpinsInLauncher(ctx context.Context, l *Launcher, hosts <-chan string) {
	l.Go(func() {
		for {
			select {
			case <-ctx.Done(): // want `spins.*ignoreddone`
			case <-hosts:
			}
		}
	})
}

func StrandsSenderInLauncher(ctx context.Context, l *Launcher, resolve func() string) {
	l.Go(func() {
		resolved := make(chan string)
		go func() { resolved <- resolve() }() // want `blocks for ever.*stucksend`
		select {
		case <-ctx.Done():
		case <-resolved:
		}
	})
}
