package guards

import (
	"context"
	"fmt"
	"log"
	"os"
	"time"
)

type meter interface{ PanicRate(float64) }

type tally struct{ fatal int }

func (t *tally) Fatal() { t.fatal++ }

var leave = os.Exit

func quit(err error) {
	if os.IsNotExist(err) {
		log.Fatal(err)
	} else {
		fmt.Println(err)
		leave(1)
	}
}

func Survive(err error) {
	defer func() { _ = recover() }()
	panic(err)
}

func GoesOnAfterAMeter(ctx context.Context, m meter, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	if err := try(ctx); err != nil {
		m.PanicRate(1)
		return err // want `uncancelled`
	}
	cancel()
	return nil
}

func GoesOnAfterAFatalThatCounts(ctx context.Context, t *tally, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	if err := try(ctx); err != nil {
		t.Fatal()
		return err // want `uncancelled`
	}
	cancel()
	return nil
}

func GoesOnAfterARecoveredPanic(ctx context.Context, try func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	if err := try(ctx); err != nil {
		Survive(err)
		return err // want `uncancelled`
	}
	cancel()
	return nil
}

// go vet does not see through this, and so has no say on its callers.
func forAnHour(ctx context.Context) (context.Context, context.CancelFunc) {
	return context.WithTimeout(ctx, time.Hour)
}

func EndsInEveryBranchOfAHelper(ctx context.Context, try func(context.Context) error) error {
	ctx, cancel := forAnHour(ctx)
	if err := try(ctx); err != nil {
		quit(err)
		return err
	}
	cancel()
	return nil
}
