// Package models says what library calls promise, as tables keyed by the names
// that sketches use: path.Func and path.Type.Method. See [Name].
package models

import "strings"

// A Model is what is known of a call without looking into it.
type Model struct {
	Effect Effect
	Traits Traits
	Fails  Failure

	// Twin is the function or method that does the same under a context.
	Twin string
}

// An Effect is an operation that the engine carries out in place of the call.
// A method's receiver is its first argument.
type Effect uint8

// The effects.
const (
	None Effect = iota

	Background   // a context that cannot end
	Ambient      // the context that belongs to the receiver
	Annotate     // a context that ends exactly when the given one does
	Detach       // a context that keeps only the given one's values
	Derive       // a child context and its cancel function
	GroupContext // a group, and a child context that joining the group ends
	Done
	Err
	Cause
	Deadline
	AfterDone // a callback for the end of a context

	After // a channel that fires once, or Repeats
	NewTimer
	AfterFunc
	StopTimer
	ResetTimer
	Sleep

	Add
	Subtract
	Join
	Spawn    // starts a task, unless it MayRefuse
	RunOnce  // runs a function inline, for all callers
	SpawnOne // starts a task for all callers
	Identity // returns its argument, or as good as
	Cleanup  // a callback for the end of a test

	Lock
	Unlock
	Acquire
	Release
	Pace
	CondWait

	Count // adds to an integer
	Put   // stores under a key
	Delete

	NewError
	Errorf
	WrapError // nil for nil
	Is
	Exit
)

// Traits qualify an effect, or a call that has none.
type Traits uint64

// The traits.
const (
	Timed        Traits = 1 << iota // the context has a deadline
	Absolute                        // its deadline is a point in time
	SetsCause                       //
	Signals                         // the context ends on a signal to the process
	Repeats                         //
	MayRefuse                       // it says so with false or an error
	MayDrop                         // a task that it accepted may never run
	Feeds                           // it makes a pool that runs one function, or hands such a pool an item
	Quiet                           // it does not keep its arguments or care if a context has ended
	Carries                         // its result keeps its arguments
	Bound                           // its result fails once its context ends
	Reads                           // it blocks on the stream among its arguments
	Draws                           // it takes the next part of a result that is Bound
	Renews                          // its result goes on making requests under its context
	Classifies                      // it tells what kind of error it is given
	Writes                          // it writes to the stream among its arguments
	Remote                          // it waits for another process
	Interrupts                      // it ends calls that are blocked on its receiver
	Limits                          // it sets a deadline on its receiver
	Recycles                        // it hands its argument to the next user
	Opens                           // its result must be closed
	Decides                         // it picks one winner among racing callers
	Flags                           // it sets a value for others to poll
	Polls                           // it reads such a value
	Wakes                           //
	Clock                           // it reads the time
	EndsInTests                     // the context ends before the test's cleanups run
	Abandons                        // the handler that it makes can return while the one that it wraps runs on
	Walks                           // it calls back for each file, and succeeds if told to skip the rest
	Disbands                        // it shuts down a pool that many callers use
	StaysBelow                      // its result is less than its last argument
	Empties                         // it discards what its receiver holds, for another use
	Locates                         // it finds a program by its name
	OwnAddress                      // it gives the address that its receiver listens on
	Listens                         // it serves requests until it is stopped
	EndsWithCall                    // the context ends when the handler returns
	GivesCause                      // its error holds the cause of its context's end, in place of the standard error
	Drains                          // it makes a pool, or an option for one, under which no task is dropped until the pool is stopped
	StartsFatal                     // it gives a LogEntry that ends the program or the goroutine when it is sent
	SendsEntry                      // it sends the LogEntry that is its receiver
	Retries                         // it calls a function again, after a pause, for as long as that fails
	Awaits                          // it calls a function again, after a pause, until that says yes or fails
	CountsTries                     // it gives a policy that allows as many tries as its last argument says
	EndsTries                       // it gives an error, or a policy, by which some failures are not tried again
	Registers                       // what it is given serves requests
	Declared                        // the model is the user's own
	Supplies                        // the group that it makes keeps its context, and passes that to each task
	Enlists                         // it adds to a group a function to run, and one that interrupts it
	RunsActors                      // it starts those functions, and interrupts them all when the first returns
)

// A Failure says how a call reports that its context has ended.
type Failure uint8

// The failures.
const (
	Unknown Failure = iota
	Wrapped         // errors.Is matches the context's error; == does not
	Status          // a gRPC status, which neither matches
	Killed          // the exit status of a killed process
	Socket          // os.ErrDeadlineExceeded
)

// Has reports whether the model has any of the traits.
func (m Model) Has(t Traits) bool { return m.Traits&t != 0 }

// Of returns the model of the named function, or the zero Model.
func Of(name string) Model {
	if m, ok := byName[name]; ok {
		return m
	}
	if m, ok := declaredOf(name); ok {
		return m
	}
	path := PackageOf(name)
	for {
		quiet, listed := quietPackages[path]
		if quiet {
			return Model{Traits: Quiet}
		}
		i := strings.LastIndexByte(path, '/')
		if listed || i < 0 {
			return Model{}
		}
		path = path[:i]
	}
}

// A row gives one model to several members of a package or type.
type row struct {
	owner, members string
	Model
}

var byName = index(contexts, timers, synchronisation, pools, errorValues, exits, clients, streams, retries, frameworks)

func index(tables ...[]row) map[string]Model {
	models := make(map[string]Model, 512)
	for _, table := range tables {
		for _, r := range table {
			for owner := range strings.FieldsSeq(r.owner) {
				for member := range strings.FieldsSeq(r.members) {
					models[owner+"."+member] = r.Model
				}
			}
		}
	}
	return models
}
