// Command plant measures recall: it plants one defect at a time in correct code,
// in memory, and says whether the function gains a finding, or the path of one.
//
//	go run ./tools/plant [-seed N] [-max N] [-test=false] DIR [packages]
//
// DIR is any module's folder, and the packages are ./... by default. Each plant
// is a line of tab-separated values: place, function, kind, "test" or "code",
// verdict, and the rules that found it. The verdict is "found", "strict" (found
// only under -strict) or "missed". Totals go to standard error. A plant that
// does not compile is not counted.
//
// # Sites
//
// Sites are chosen by syntax and types alone, with no help from the engine, so
// that a plant is very likely harmful. None is in a generated file, in main or in
// TestMain. A Done case receives from a method named Done, a timer case from a
// channel of time.Time, and an expiry is either.
//
// cancel drops a "defer cancel()" that is the only use of a cancel function from
// package context or signal. The parent is not a context that the same function
// makes, whose cancellation would cover the child, and a context with no timer
// does not come straight from Background or TODO, which keep nothing of it.
//
// break turns the return that ends a Done case into a break. So it does for a
// channel that the package closes and never sends on or resets to nil. The select
// is in a loop with no condition and no exit outside the select, and the channel
// comes from outside the loop, which therefore spins.
//
// buffer removes the buffer of a local channel. A goroutine that the function
// starts sends on it outside any select. The function receives from it only in
// selects that have an expiry which does not end the process. Nothing else is done
// with the channel but closing it.
//
// giveback removes a give-back (Done, Release, Unlock, a decrement, a receive from
// a semaphore) from a branch that does not start the task. The function takes the
// same thing before that branch, and hands off a task that also gives it back.
//
// release moves the release of a semaphore, taken before a goroutine starts, out
// of that goroutine. If a select with an expiry follows, outside any loop, and the
// semaphore is not local, the waiter defers the release. Otherwise the release
// comes straight after the start.
//
// grace removes the timer case from a select that has no other expiry and no
// default. That select is in an expiry's case, or follows a receive from Done or a
// select whose expiry goes on to it.
package main

import (
	"flag"
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("plant: ")
	var e experiment
	flag.Uint64Var(&e.seed, "seed", 1, "decides which sites are used when there are more than -max")
	flag.IntVar(&e.max, "max", 50, "the most plants of one kind in test files, and again in other files")
	flag.BoolVar(&e.tests, "test", true, "include test files")
	flag.Parse()
	if flag.NArg() == 0 || e.max < 1 {
		log.Fatal("usage: plant [-seed N] [-max N] [-test=false] DIR [packages]")
	}
	e.dir, e.patterns = flag.Arg(0), flag.Args()[1:]
	if len(e.patterns) == 0 {
		e.patterns = []string{"./..."}
	}
	results, err := e.run()
	if err == nil {
		list(os.Stdout, results)
		err = total(os.Stderr, results)
	}
	if err != nil {
		log.Fatal(err)
	}
}
