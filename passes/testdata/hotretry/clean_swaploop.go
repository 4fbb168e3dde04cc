package hotretry

// A failed compare-and-swap is retried with a fresh value.

import (
	"errors"
	"sync/atomic"
)

func Withdraw(balance *atomic.Int64, amount int64) error {
	for {
		have := balance.Load()
		if have < amount {
			return errors.New("insufficient funds")
		}
		if balance.CompareAndSwap(have, have-amount) {
			return nil
		}
	}
}
