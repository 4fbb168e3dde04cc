package guards

// Other code has the address of the error, which still holds what was put there.

import (
	"context"
	"log"
)

func IsObservedByMetrics(ctx context.Context, observe func(*error) func(), ready <-chan string) (status string, err error) {
	defer observe(&err)()
	defer func() {
		if err != nil {
			log.Print(err)
		}
	}()
	select {
	case status = <-ready:
		return status, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
