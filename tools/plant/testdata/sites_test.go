package sites

import (
	"context"
	"testing"
	"time"
)

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	Break(ctx, nil)
}
