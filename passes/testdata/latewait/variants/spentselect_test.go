package variants

import (
	"testing"
	"time"
)

func awaitsBoth(t *testing.T, first, second chan struct{}) {
	limit := time.NewTimer(time.Second)
	select {
	case <-first:
	case <-limit.C:
		t.Error("the first is late")
	}
	select { // want `already fired.*latewait`
	case <-second:
	case <-limit.C:
		t.Error("the second is late")
	}
}
