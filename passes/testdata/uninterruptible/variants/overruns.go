package variants

// The loop outlasts its context by five seconds or more, and that matters to someone.

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
)

func PausesFiveSeconds(ctx context.Context, ready func() bool) {
	for ctx.Err() == nil && !ready() {
		time.Sleep(5 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}

func ShortPausesAddUp(ctx context.Context, ping func(context.Context) error) (err error) {
	for range 30 {
		if err = ping(ctx); err == nil {
			break
		}
		time.Sleep(time.Second) // want `pauses this loop.*uninterruptible`
	}
	return err
}

func StopsOnAnUnrelatedError(ctx context.Context, up func(context.Context) bool, renew func() error) error {
	for !up(ctx) {
		if err := renew(); err != nil {
			return err
		}
		time.Sleep(time.Second) // want `pauses this loop.*uninterruptible`
	}
	return nil
}

func WaitOnlyForWork(ctx context.Context, jobs <-chan string, run func(context.Context, string) error) {
	for job := range jobs {
		if run(ctx, job) != nil {
			time.Sleep(time.Second) // want `pauses this loop.*uninterruptible`
		}
	}
}

func SleepsUntilAGivenTime(ctx context.Context, due func() time.Time, run func()) {
	for ctx.Err() == nil {
		time.Sleep(time.Until(due())) // want `pauses this loop.*uninterruptible`
		run()
	}
}

func CountsWithoutUsingTheContext(ctx context.Context, ready func() bool) error {
	for range 10 {
		if ready() {
			return nil
		}
		time.Sleep(10 * time.Second) // want `pauses this loop.*uninterruptible`
	}
	return errors.New("not ready")
}

func LingersAMinute(ctx context.Context, flush func()) {
	go func() {
		for ctx.Err() == nil {
			flush()
			time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
		}
	}()
}

func SleeperIsCounted(ctx context.Context, wg *sync.WaitGroup, flush func()) {
	wg.Add(1)
	go func() {
		defer wg.Done()
		for ctx.Err() == nil {
			flush()
			time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
		}
	}()
}

func SleeperClosesAChannel(ctx context.Context, flush func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		for ctx.Err() == nil {
			flush()
			time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
		}
	}()
	return done
}

func SleeperAnswers(ctx context.Context, flush func()) <-chan error {
	stopped := make(chan error, 1)
	go func() {
		for ctx.Err() == nil {
			flush()
			time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
		}
		stopped <- ctx.Err()
	}()
	return stopped
}

type Flusher struct{ Stopped chan struct{} }

func (f *Flusher) SleeperAnswersInDefer(ctx context.Context, flush func()) {
	go func() {
		defer func() { f.Stopped <- struct{}{} }()
		for ctx.Err() == nil {
			flush()
			time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
		}
	}()
}

func SleeperIsInAGroup(ctx context.Context, group *errgroup.Group, flush func()) {
	group.Go(func() error {
		for ctx.Err() == nil {
			flush()
			time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
		}
		return ctx.Err()
	})
}

func awaitMount(ctx context.Context, mounted func() bool) {
	for ctx.Err() == nil && !mounted() {
		time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}

func OneCallerWaits(ctx context.Context, cache, data func() bool) {
	go awaitMount(ctx, cache)
	awaitMount(ctx, data)
}

func LogsInALoopWithNoCount(ctx context.Context, jobs <-chan string) {
	for job := range jobs {
		slog.InfoContext(ctx, "postponed", "job", job)
		time.Sleep(10 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}

func RequestIsOnlyPassedOn(w http.ResponseWriter, r *http.Request, ready func() bool) {
	slog.Info("waiting", "request", r)
	for range 10 {
		if ready() {
			return
		}
		time.Sleep(10 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}

func LeavesOnAnotherSignal(ctx context.Context, quit <-chan struct{}, jobs <-chan string, run func(context.Context, string) error) {
	for {
		select {
		case <-quit:
			return
		case job := <-jobs:
			if run(ctx, job) != nil {
				time.Sleep(time.Second) // want `pauses this loop.*uninterruptible`
			}
		}
	}
}

func RetriesWhateverTheError(ctx context.Context, verbose bool, ping func(context.Context) error) (err error) {
	for range 30 {
		if err = ping(ctx); err == nil {
			break
		}
		if verbose {
			slog.Info("down")
		}
		time.Sleep(time.Second) // want `pauses this loop.*uninterruptible`
	}
	return err
}

func watchMount(ctx context.Context, mounted func() bool) {
	for ctx.Err() == nil && mounted() {
		time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}

func CallersAreJoined(ctx context.Context, wg *sync.WaitGroup, cache, data func() bool) {
	wg.Go(func() { watchMount(ctx, cache) })
	wg.Go(func() { watchMount(ctx, data) })
}

func SleeperIsACallback(ctx context.Context, each func(func()), ready func() bool) {
	each(func() {
		for ctx.Err() == nil && !ready() {
			time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
		}
	})
}
