package vettool

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
)

func memoryLimit() int64 { return debug.SetMemoryLimit(-1) }

func TestUsualPaceReturnsAfterTheFirstCollection(t *testing.T) {
	t.Setenv("GOGC", "")
	t.Setenv("GOMEMLIMIT", "")
	usual := debug.SetGCPercent(100)
	postponeCollection()
	if limit := memoryLimit(); limit != firstCollection {
		t.Fatalf("the limit is %d, want %d", limit, firstCollection)
	}
	for memoryLimit() != math.MaxInt64 {
		runtime.GC()
	}
	if pace := debug.SetGCPercent(usual); pace != 100 {
		t.Errorf("the pace is %d, want 100", pace)
	}
}

func TestUsersOwnPaceIsKept(t *testing.T) {
	t.Setenv("GOGC", "50")
	postponeCollection()
	if memoryLimit() == firstCollection {
		t.Error("GOGC was overruled")
	}
}
