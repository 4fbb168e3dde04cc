package guards

import (
	"context"
	"time"
)

// The work leaves only when its input is closed, which is after the wait.
func ClosesInputOnReturn(ctx context.Context, word string, count func(context.Context, string) int) int {
	words, counts := make(chan string), make(chan int, 1)
	defer close(words)
	go func() {
		for word := range words {
			counts <- count(ctx, word)
		}
	}()
	words <- word
	select {
	case n := <-counts:
		return n
	case <-ctx.Done():
		return <-counts
	}
}

func MakesStoppedCallbackTimer(warn func()) *time.Timer {
	t := time.AfterFunc(time.Hour, warn)
	if !t.Stop() {
		<-t.C
	}
	return t
}
