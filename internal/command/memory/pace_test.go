package memory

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
	Pace()
	if limit := memoryLimit(); limit != slack {
		t.Fatalf("the limit is %d, want %d", limit, slack)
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
	Pace()
	if memoryLimit() == slack {
		t.Error("GOGC was overruled")
	}
}

func TestLargeHeapGrowsByTheSlackOrByAQuarter(t *testing.T) {
	for live, want := range map[uint64]int{0: 100, slack: 100, 2 * slack: 50, 100 * slack: 25} {
		if got := paceFor(live); got != want {
			t.Errorf("the pace for %d bytes is %d, want %d", live, got, want)
		}
	}
}
