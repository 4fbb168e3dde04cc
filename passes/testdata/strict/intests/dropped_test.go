package intests

import (
	"context"
	"testing"
)

func checkEnd(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	default:
		return nil
	}
}

func TestDropsCheck(t *testing.T) {
	checkEnd(t.Context()) // want `is thrown away.*ignoreddone`
	t.Log("checked")
}
