package guards

import (
	"time"

	"github.com/stretchr/testify/require"
)

func mustFinish(t require.TestingT, done <-chan error) {
	select {
	case <-done:
	case <-time.After(time.Second):
		require.Fail(t, "slow")
	}
}

func FailsOnTimeout(t require.TestingT, work func() error) {
	done := make(chan error)
	go func() { done <- work() }()
	mustFinish(t, done)
}
