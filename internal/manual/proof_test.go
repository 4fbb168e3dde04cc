package manual_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cancellint/cancellint/internal/manual"
	"github.com/cancellint/cancellint/internal/manual/testdata/right"
	"github.com/cancellint/cancellint/internal/manual/testdata/wrong"
)

// A trial runs one example and says what it saw.
type trial func(*testing.T) string

// A proof puts both examples of a rule through the same events.
type proof struct {
	wrong, right trial
	harm, health string // what each of the two must see
}

var proofs = map[string]proof{
	"uncancelled": {
		failLogin(wrong.Upload), failLogin(right.Upload),
		"the context ends after 1h0m0s", "the context ends after 0s",
	},
	"ignoreddone": {
		cancelConsumer(wrong.Consume), cancelConsumer(right.Consume),
		"spins", "returns",
	},
	"latewait": {
		neverAnswer(wrong.Answer), neverAnswer(right.Answer),
		blocked, "context deadline exceeded after 1.1s",
	},
	"neverstarted": {
		overfillQueue(wrong.RunAll), overfillQueue(right.RunAll),
		blocked, "1 ran, 1 refused",
	},
	"earlyrelease": {
		outlastCallers(wrong.Limit), outlastCallers(right.Limit),
		"5 running in 1 slot", "1 running in 1 slot",
	},
	"abandoned": {
		slowQuery(wrong.Search), slowQuery(right.Search),
		"the query runs for 1h0m0s", "the query runs for 1s",
	},
	"stucksend": {
		lateProbe(wrong.Ping), lateProbe(right.Ping),
		blocked, "context deadline exceeded",
	},
	"stillinuse": {
		lateRender(wrong.Respond), lateRender(right.Respond),
		"503 too slow\n<html>", "503 too slow\n",
	},
	"uninterruptible": {
		neverHealthy(wrong.WaitHealthy), neverHealthy(right.WaitHealthy),
		"context deadline exceeded after 30s", "context deadline exceeded after 1s",
	},
	"expiredctx": {
		drainBusyServer(wrong.Drain), drainBusyServer(right.Drain),
		"request finished: false, error: context canceled", "request finished: true, error: <nil>",
	},
	"earlycancel": {
		slowBody(readAll(wrong.Download)), slowBody(right.Download),
		`"", error: context canceled`, `"contents", error: <nil>`,
	},
	"sharedcancel": {
		impatientFirstCaller(func(load loader) loader { return (&wrong.Setting{Load: load}).Get }),
		impatientFirstCaller(func(load loader) loader { return (&right.Setting{Load: load}).Get }),
		`"", error: context deadline exceeded`, `"blue", error: <nil>`,
	},
	"freshbudget": {
		readyInAnHour(wrong.Poll), readyInAnHour(right.Poll),
		"waits for 1h0m0s", "waits for 1m0s",
	},
	"hotretry": {
		briefOutage(wrong.Deliver), briefOutage(right.Deliver),
		"1001 attempts, error: <nil>", "5 attempts, error: <nil>",
	},
	"falsesuccess": {
		cancelMidway(wrong.TotalSize), cancelMidway(right.TotalSize),
		"10 of 30, error: <nil>", "0 of 30, error: context canceled",
	},
	"timeouterr": {
		neverFinish(wrong.Status), neverFinish(right.Status),
		"Internal Server Error", "Gateway Timeout",
	},
}

func TestExamplesAreProven(t *testing.T) {
	for _, page := range manual.Rules() {
		t.Run(page.Name, func(t *testing.T) {
			p, ok := proofs[page.Name]
			if !ok {
				t.Fatal("the examples have no proof")
			}
			if got := observe(t, p.wrong); got != p.harm {
				t.Errorf("wrong program: saw %q, want %q", got, p.harm)
			}
			if got := observe(t, p.right); got != p.health {
				t.Errorf("right program: saw %q, want %q", got, p.health)
			}
		})
	}
}

const blocked = "a goroutine blocks for ever"

// observe runs a trial on a fake clock. It returns what the trial saw, or
// blocked if some goroutine can never finish.
func observe(t *testing.T, run trial) (seen string) {
	defer func() {
		if r := recover(); r != nil {
			if !strings.HasPrefix(fmt.Sprint(r), "deadlock:") {
				panic(r)
			}
			seen = blocked
		}
	}()
	saw := make(chan string, 1)
	synctest.Test(t, func(t *testing.T) {
		saw <- run(t)
		time.Sleep(24 * time.Hour) // lets work that is merely slow finish
	})
	return <-saw
}
