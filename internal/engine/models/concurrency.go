package models

import "strings"

const (
	contextPackages = "context golang.org/x/net/context"
	tests           = "testing.common testing.T testing.B testing.F testing.TB"
	atomicIntegers  = "sync/atomic.Int32 sync/atomic.Int64 sync/atomic.Uint32 sync/atomic.Uint64"
	atomics         = atomicIntegers + " sync/atomic.Bool sync/atomic.Value sync/atomic.Pointer"
)

var contexts = []row{
	{contextPackages, "Background TODO", Model{Effect: Background}},
	{contextPackages, "WithValue", Model{Effect: Annotate}},
	{contextPackages, "WithCancel", Model{Effect: Derive}},
	{contextPackages, "WithTimeout", Model{Effect: Derive, Traits: Timed}},
	{contextPackages, "WithDeadline", Model{Effect: Derive, Traits: Timed | Absolute}},
	{"context", "WithCancelCause", Model{Effect: Derive, Traits: SetsCause}},
	{"context", "WithTimeoutCause", Model{Effect: Derive, Traits: Timed | SetsCause}},
	{"context", "WithDeadlineCause", Model{Effect: Derive, Traits: Timed | Absolute | SetsCause}},
	{"context", "WithoutCancel", Model{Effect: Detach}},
	{"context", "Cause", Model{Effect: Cause}},
	{"context", "AfterFunc", Model{Effect: AfterDone}},
	{"context.Context", "Done", Model{Effect: Done}},
	{"context.Context", "Err", Model{Effect: Err}},
	{"context.Context", "Value", Model{Traits: Quiet}},
	{"context.Context", "Deadline", Model{Effect: Deadline, Traits: Quiet | Clock}},
	{"os/signal", "NotifyContext", Model{Effect: Derive, Traits: Signals | SetsCause}},
	{"net/http.Request", "Context", Model{Effect: Ambient}},
	{"google.golang.org/grpc.ServerStream", "Context", Model{Effect: Ambient, Traits: EndsWithCall}},
	{"google.golang.org/grpc.ClientStream", "Context", Model{Effect: Ambient}},
	{tests, "Context", Model{Effect: Ambient, Traits: EndsInTests}},
	{tests, "Cleanup", Model{Effect: Cleanup}},
	{"google.golang.org/grpc/metadata", "NewOutgoingContext NewIncomingContext AppendToOutgoingContext", Model{Effect: Annotate}},
	{"net/http/httptrace", "WithClientTrace", Model{Effect: Annotate}},
	{"go.opentelemetry.io/otel/trace.Tracer", "Start", Model{Effect: Annotate}},
}

// The calls that tell whether a time has been set, and that make a later one.
const (
	TimeIsZero = "time.Time.IsZero"
	AddToTime  = "time.Time.Add"
)

var timers = []row{
	{"time", "After", Model{Effect: After}},
	{"time", "Tick", Model{Effect: After, Traits: Repeats}},
	{"time", "NewTimer", Model{Effect: NewTimer}},
	{"time", "NewTicker", Model{Effect: NewTimer, Traits: Repeats}},
	{"time", "AfterFunc", Model{Effect: AfterFunc}},
	{"time", "Sleep", Model{Effect: Sleep}},
	{"time", "Now Since Until", Model{Traits: Quiet | Clock}},
	{"math/rand math/rand.Rand math/rand/v2 math/rand/v2.Rand", "N Intn IntN Int31n Int32N Int63n Int64N UintN Uint32N Uint64N", Model{Traits: Quiet | StaysBelow}},
	{"time.Timer time.Ticker", "Stop", Model{Effect: StopTimer}},
	{"time.Timer time.Ticker", "Reset", Model{Effect: ResetTimer}},
}

var synchronisation = []row{
	{"sync.WaitGroup", "Add", Model{Effect: Add}},
	{"sync.WaitGroup", "Done", Model{Effect: Subtract}},
	{"sync.WaitGroup", "Wait", Model{Effect: Join}},
	{"sync.WaitGroup", "Go", Model{Effect: Spawn}},
	{"sync.Mutex sync.RWMutex sync.Locker", "Lock RLock", Model{Effect: Lock}},
	{"sync.Mutex sync.RWMutex", "TryLock TryRLock", Model{Effect: Lock, Traits: MayRefuse}},
	{"sync.Mutex sync.RWMutex sync.Locker", "Unlock RUnlock", Model{Effect: Unlock}},
	{"sync.Cond", "Wait", Model{Effect: CondWait}},
	{"sync.Cond", "Signal Broadcast", Model{Traits: Wakes}},
	{"sync.Once", "Do", Model{Effect: RunOnce}},
	{"sync", "OnceFunc", Model{Effect: Identity}},
	{"sync.Pool", "Put", Model{Traits: Recycles}},
	{"sync.Map", "Store Swap", Model{Effect: Put}},
	{"sync.Map", "LoadOrStore", Model{Effect: Put, Traits: MayRefuse}},
	{"sync.Map", "Delete LoadAndDelete CompareAndDelete", Model{Effect: Delete}},
	{atomicIntegers, "Add", Model{Effect: Count}},
	{"sync/atomic", "AddInt32 AddInt64 AddUint32 AddUint64", Model{Effect: Count}},
	{atomics, "Load", Model{Traits: Polls}},
	{"sync/atomic", "LoadInt32 LoadInt64 LoadUint32 LoadUint64", Model{Traits: Polls}},
	{atomics, "Store", Model{Traits: Flags}},
	{"sync/atomic", "StoreInt32 StoreInt64 StoreUint32 StoreUint64", Model{Traits: Flags}},
	{atomics, "CompareAndSwap Swap", Model{Traits: Decides | Flags}},
	{"sync/atomic", "CompareAndSwapInt32 CompareAndSwapInt64 CompareAndSwapUint32 CompareAndSwapUint64 CompareAndSwapPointer SwapInt32 SwapUint32", Model{Traits: Decides | Flags}},

	{"golang.org/x/sync/errgroup", "WithContext", Model{Effect: GroupContext}},
	{"golang.org/x/sync/errgroup.Group", "Go", Model{Effect: Spawn}},
	{"golang.org/x/sync/errgroup.Group", "TryGo", Model{Effect: Spawn, Traits: MayRefuse}},
	{"golang.org/x/sync/errgroup.Group", "Wait", Model{Effect: Join}},
	{"golang.org/x/sync/errgroup.Group", "SetLimit", Model{Traits: Quiet}},
	{"golang.org/x/sync/semaphore", "NewWeighted", Model{Traits: Quiet}},
	{"golang.org/x/sync/semaphore.Weighted", "Acquire", Model{Effect: Acquire}},
	{"golang.org/x/sync/semaphore.Weighted", "TryAcquire", Model{Effect: Acquire, Traits: MayRefuse}},
	{"golang.org/x/sync/semaphore.Weighted", "Release", Model{Effect: Release}},
	{"golang.org/x/sync/singleflight.Group", "Do", Model{Effect: RunOnce}},
	{"golang.org/x/sync/singleflight.Group", "DoChan", Model{Effect: SpawnOne}},
	{"golang.org/x/time/rate.Limiter", "Wait WaitN", Model{Effect: Pace}},
}

const (
	ants       = "github.com/panjf2000/ants/v2"
	conc       = "github.com/sourcegraph/conc"
	concPools  = conc + ".WaitGroup " + conc + "/pool.Pool " + conc + "/pool.ErrorPool " + conc + "/pool.ContextPool " + conc + "/pool.ResultPool " + conc + "/pool.ResultErrorPool " + conc + "/pool.ResultContextPool"
	pond       = "github.com/alitto/pond/v2"
	workerpool = "github.com/gammazero/workerpool.WorkerPool"
)

var pools = []row{
	{ants + " " + ants + ".Pool " + ants + ".MultiPool", "Submit", Model{Effect: Spawn, Traits: MayRefuse}},
	{ants + ".PoolWithFunc " + ants + ".PoolWithFuncGeneric " + ants + ".MultiPoolWithFunc", "Invoke", Model{Effect: Spawn, Traits: MayRefuse | Feeds}},
	{ants, "NewPoolWithFunc NewPoolWithFuncGeneric NewMultiPoolWithFunc", Model{Traits: Feeds}},
	{ants + ".poolCommon", "Release", Model{Traits: Disbands}},
	{concPools, "Go", Model{Effect: Spawn}},
	{concPools, "Wait WaitAndRecover", Model{Effect: Join}},
	{concPools, "WithMaxGoroutines WithFirstError WithCancelOnError WithCollectErrored", Model{Effect: Identity}},
	{concPools, "WithContext", Model{Effect: GroupContext, Traits: Supplies}},
	{conc + "/stream.Stream", "Go", Model{Effect: Spawn}},
	{conc + "/stream.Stream", "Wait", Model{Effect: Join}},
	{conc + "/stream.Stream", "WithMaxGoroutines", Model{Effect: Identity}},
	{pond + ".Pool", "Go", Model{Effect: Spawn, Traits: MayRefuse}},
	{pond + ".Pool", "Submit SubmitErr", Model{Effect: Spawn, Traits: MayDrop}},
	{pond + ".Pool", "TrySubmit TrySubmitErr", Model{Effect: Spawn, Traits: MayRefuse | MayDrop}},
	{pond, "NewPool WithQueueSize WithoutPanicRecovery", Model{Traits: Drains}},
	{pond + ".TaskGroup", "Submit SubmitErr", Model{Effect: Spawn, Traits: MayDrop}},
	{pond + ".TaskGroup", "Wait", Model{Effect: Join}},
	{workerpool, "Submit", Model{Effect: Spawn}},
	{workerpool, "Do", Model{Effect: Spawn, Traits: MayRefuse}},
	{workerpool, "StopWait", Model{Effect: Join}},
}

// MakesPatientPool reports whether a function makes a pool that, with no options, waits for room and refuses tasks only once it is closed.
func MakesPatientPool(name string) bool { return strings.HasPrefix(name, ants+".New") }

// ClosesPatientPool reports whether a method closes such a pool.
func ClosesPatientPool(name string) bool {
	return PackageOf(name) == ants && strings.HasPrefix(Member(name), "Release")
}
