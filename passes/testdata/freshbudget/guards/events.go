package guards

import (
	"context"
	"time"
)

func StateMachineHasATick(commands <-chan int, packets <-chan string) string {
	for {
		select {
		case command := <-commands:
			if command == 1 {
				return "idle"
			}
		case packet := <-packets:
			return packet
		case <-time.After(time.Second):
			return "check"
		}
	}
}

func CleansUpAfterNewsOfFailure(ctx context.Context, crashed <-chan error, shutdown func(context.Context) error) error {
	select {
	case <-ctx.Done():
		return nil
	case err := <-crashed:
		grace, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		shutdown(grace)
		return err
	}
}
