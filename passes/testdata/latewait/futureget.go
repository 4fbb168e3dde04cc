package latewait

// The timeout branch calls a blocking getter in another package.

import (
	"fmt"
	"time"

	"example.com/shapes/latewait/lib"
)

func Appraise(price func() int, limit time.Duration) (int, error) {
	f := lib.Async(price)
	select {
	case <-f.Ready():
		return f.Get(), nil
	case <-time.After(limit):
		return 0, fmt.Errorf("late price %d", f.Get()) // want `nothing has told.*latewait`
	}
}

func AppraiseFixed(price func() int, limit time.Duration) (int, error) {
	f := lib.Async(price)
	select {
	case <-f.Ready():
		return f.Get(), nil
	case <-time.After(limit):
		return 0, fmt.Errorf("no price after %v", limit)
	}
}
