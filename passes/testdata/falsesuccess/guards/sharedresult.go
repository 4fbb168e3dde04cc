package guards

import (
	"context"
	"fmt"
	"io"
)

// A goroutine assigns the result too, so what an earlier test found does not outlast the next assignment.
func ReadsUntilAnswered(ctx context.Context, link io.ReadWriteCloser, tries int) (answer []byte, err error) {
	closed := make(chan struct{})
	ctx, cancel := context.WithCancel(ctx)
	defer func() { cancel(); <-closed }()
	go func() {
		defer close(closed)
		<-ctx.Done()
		if closeErr := link.Close(); closeErr != nil {
			err = closeErr
		}
	}()
	answer = make([]byte, 16)
	for i := 0; i < tries; i++ {
		if _, err = link.Write(answer); err != nil {
			return nil, fmt.Errorf("ask: %w", err)
		}
		if ctx.Err() != nil {
			return nil, fmt.Errorf("give up: %w", ctx.Err())
		}
	}
	return answer, nil
}
