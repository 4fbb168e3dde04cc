package guards

import (
	"context"
	"errors"
	"fmt"
	"net"
	"time"

	"golang.org/x/time/rate"
)

var errAuctionOver = fmt.Errorf("the auction is over: %w", context.DeadlineExceeded)

func CauseWrapsDeadline(parent context.Context) bool {
	ctx, cancel := context.WithTimeoutCause(parent, time.Second, errAuctionOver)
	defer cancel()
	<-ctx.Done()
	return errors.Is(context.Cause(ctx), context.DeadlineExceeded)
}

func CanceledIsNoSocketTimeout(conn net.Conn, buf []byte) bool {
	conn.SetReadDeadline(time.Now().Add(time.Second))
	_, err := conn.Read(buf)
	return errors.Is(err, context.Canceled)
}

func twoWaits(ctx context.Context, first, second <-chan int) error {
	select {
	case <-first:
	case <-ctx.Done():
		return ctx.Err()
	}
	select {
	case <-second:
		return nil
	case <-ctx.Done():
		return fmt.Errorf("half done: %v", ctx.Err())
	}
}

func TestsCalleesOtherFailure(ctx context.Context, first, second <-chan int) bool {
	return errors.Is(twoWaits(ctx, first, second), context.Canceled)
}

func flatCall(ctx context.Context, call func(context.Context) error) error {
	if err := call(ctx); err != nil {
		return fmt.Errorf("call: %v", err)
	}
	return nil
}

func AsksContextFirst(ctx context.Context, call func(context.Context) error) error {
	err := flatCall(ctx, call)
	if ctx.Err() != nil || errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

func CauseIsGiven(parent context.Context, cause error) bool {
	ctx, cancel := context.WithTimeoutCause(parent, time.Second, cause)
	defer cancel()
	<-ctx.Done()
	return errors.Is(context.Cause(ctx), context.DeadlineExceeded)
}

func CauseIsTheStandardOne(parent context.Context) bool {
	ctx, cancel := context.WithTimeoutCause(parent, time.Second, context.DeadlineExceeded)
	defer cancel()
	<-ctx.Done()
	return errors.Is(context.Cause(ctx), context.DeadlineExceeded)
}

func TellsLimiterErrorsApart(parent context.Context, limit *rate.Limiter) (gaveUp, timedOut bool) {
	ctx, cancel := context.WithTimeout(parent, time.Second)
	defer cancel()
	err := limit.Wait(ctx)
	return errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded)
}
