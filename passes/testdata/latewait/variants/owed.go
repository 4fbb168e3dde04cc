package variants

// The work leaves on an expiry without the answer that it owes.

import (
	"context"
	"time"
)

func RangeOverUnclosedChannel(ctx context.Context, names []string, show func(string)) {
	out := make(chan string)
	go func() {
		for _, name := range names {
			select {
			case out <- name:
			case <-ctx.Done():
				return
			}
		}
		close(out)
	}()
	for name := range out { // want `without answering.*latewait`
		show(name)
	}
}

func SendThenCheckSkipsTheClose(ctx context.Context, names []string, show func(string)) {
	out := make(chan string)
	go func() {
		for _, name := range names {
			out <- name
			if ctx.Err() != nil {
				return
			}
		}
		close(out)
	}()
	for name := range out { // want `without answering.*latewait`
		show(name)
	}
}

func OwnTimeoutSkipsTheSignal(leader <-chan struct{}) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	elected := make(chan struct{})
	go func() {
		select {
		case <-leader:
			close(elected)
		case <-ctx.Done():
		}
	}()
	<-elected // want `without answering.*latewait`
}

func FirstCommit(ctx context.Context, commits <-chan int64) <-chan int64 {
	first := make(chan int64, 1)
	go func() {
		select {
		case offset := <-commits:
			first <- offset
		case <-ctx.Done():
		}
	}()
	return first
}

func CalleeStartsTheWork(ctx context.Context, commits <-chan int64) int64 {
	return <-FirstCommit(ctx, commits) // want `without answering.*latewait`
}
