package randomprogram

// Imports lists the packages that a program uses.
var Imports = []string{"context", "errors", "fmt", "iter", "net", "os/exec", "sync", "sync/atomic", "time"}

// prelude declares what the statements use, besides locals.
const prelude = `
var _ = []any{errors.Is, fmt.Errorf, net.Dial, exec.Command}

type service struct {
	ctx      context.Context
	cancel   context.CancelFunc
	cancels  map[int]context.CancelFunc
	stop     chan struct{}
	slots    chan struct{}
	results  chan int
	queue    chan func() error
	timer    *time.Timer
	hook     func() error
	next     *service
	wg       sync.WaitGroup
	mu       sync.Mutex
	once     sync.Once
	running  atomic.Int32
	conn     net.Conn
	limiter  limiter
	err      error
	closed   bool
}

var shared service

type limiter interface {
	acquire(context.Context) error
	release()
}

func (s *service) acquire(ctx context.Context) error {
	select {
	case s.slots <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *service) release() { <-s.slots }

func (s *service) submit(task func() error) bool {
	select {
	case s.queue <- task:
		return true
	default:
		return false
	}
}

type future[T any] struct{ result chan T }

func start[T any](work func() T) *future[T] {
	f := &future[T]{make(chan T)}
	go func() { f.result <- work() }()
	return f
}

func (f *future[T]) get(ctx context.Context) (v T, err error) {
	select {
	case v = <-f.result:
	case <-ctx.Done():
		err = ctx.Err()
	}
	return v, err
}

func each[C ~chan T, T any](ch C) iter.Seq[T] {
	return func(yield func(T) bool) {
		for v := range ch {
			if !yield(v) {
				return
			}
		}
	}
}
`

// locals starts every declared function.
const locals = `var (
	cancel context.CancelFunc = func() {}
	timer = time.NewTimer(time.Second)
	done = make(chan struct{})
	task func() error
	wg sync.WaitGroup
	n int
)
_, _, _, _, _, _ = cancel, timer, done, task, &wg, n
`

// grammar gives the expansions of each symbol. A generator supplies the others:
// $Block, $Loop (a block inside a loop), $Func (a literal), $Callee and $Label.
var grammar = map[string][]string{
	"Ctx":     {"ctx", "ctx", "ctx", "ctx", "$Owner.ctx", "context.Background()", "context.WithoutCancel($Ctx)", "context.WithValue($Ctx, n, n)"},
	"Owner":   {"s", "s", "s", "s.next", "(&shared)"},
	"Chan":    {"ch", "ch", "$Owner.results"},
	"Signal":  {"done", "done", "$Owner.stop"},
	"Group":   {"wg", "$Owner.wg"},
	"Limiter": {"$Owner", "$Owner.limiter"},
	"Time":    {"time.Second", "time.Millisecond", "0", "time.Duration(n)"},
	"Derive":  {"context.WithCancel($Ctx)", "context.WithTimeout($Ctx, $Time)", "context.WithDeadlineCause($Ctx, time.Now(), err)"},
	"Task":    {"$Func", "$Func", "$Func", "task", "$Owner.hook", "$Owner.conn.Close"},
	"Error":   {"nil", "err", "$Ctx.Err()", "context.Cause($Ctx)", "$Call", `fmt.Errorf("%w", err)`, `fmt.Errorf("%v", err)`, "$Owner.err"},
	"Call":    {"$Callee($Ctx, $Owner, $Chan)", "$Callee($Ctx, $Owner, $Chan)", "$Task()", "$Limiter.acquire($Ctx)", `exec.CommandContext($Ctx, "x").Run()`},
	"Cond": {
		"err != nil", "err == nil", "$Ctx.Err() != nil", "n < 3", "$Owner.closed", "true", "false", "!($Cond)", "$Cond && $Cond", "$Cond || $Cond",
		"err == context.DeadlineExceeded", "errors.Is($Error, context.Canceled)", "$Owner.submit($Task)", "timer.Stop()",
		"$Owner.running.Add(1) > 4", "$Owner.running.CompareAndSwap(0, 1)", "cancel != nil", "len($Chan) > 0",
	},
	"Comm": {
		"<-$Ctx.Done()", "<-ctx.Done()", "<-timer.C", "<-time.After($Time)", "<-$Owner.timer.C", "<-$Signal", "n = <-$Chan", "$Chan <- n",
		"$Owner.slots <- struct{}{}", "$Owner.queue <- $Task", "task = <-$Owner.queue", "n, $Owner.closed = <-$Chan",
	},
	"Effect": {
		"cancel()", "$Owner.cancel()", "$Owner.cancels[n]()", "delete($Owner.cancels, n)", "close($Signal)", "close($Chan)", "$Call", "$Call",
		"$Limiter.release()", "$Group.Add(1)", "$Group.Done()", "$Group.Wait()", "$Owner.mu.Lock()", "$Owner.mu.Unlock()", "$Owner.running.Add(-1)",
		"time.Sleep($Time)", "timer.Reset($Time)", "timer.Stop()", "$Owner.conn.Close()", "$Ctx.Err()", "recover()", "panic(err)",
	},
	"Simple": {
		"$Effect", "$Effect", "$Effect", "defer $Effect", "go $Effect", "$Comm", "$Comm", "return $Error", "err = $Error", "err = $Call", "n++",
		"ctx, cancel = $Derive", "ctx, _ = $Derive", "$Owner.ctx, $Owner.cancel = $Derive", "$Owner.cancels[n] = cancel", "$Owner.err = err",
		"ch = make(chan int)", "ch = make(chan int, 1)", "$Chan = $Chan", "ch = nil", "s = $Owner", "$Owner.next = s", "$Owner.closed = true",
		"s = &service{ctx: $Ctx, cancel: cancel, results: $Chan, stop: $Signal, next: s}", "timer = time.NewTimer($Time)", "$Owner.timer = timer",
		`$Owner.conn, err = net.Dial("tcp", "")`, "_, err = $Owner.conn.Read(nil)",
	},
	"Compound": {
		"if $Cond $Block", "if $Cond $Block else $Block", "if err := $Call; err != nil $Block",
		"switch { case $Cond: $Block\nfallthrough\ncase n > 1: $Block\ndefault: $Block }",
		"switch err.(type) { case nil: $Block\ncase net.Error: $Block }",
		"select { case $Comm: $Block\ncase $Comm: $Block }", "select { case $Comm: $Block\ndefault: $Block }",
		"select { case $Comm: $Block\ncase <-ctx.Done(): $Block }", "select { case $Comm: $Block\ncase $Comm: $Block\ncase $Comm: }",
		"select {}", "select { default: $Block }", "select { case $Comm: }", "for {}",
		"for $Loop", "for $Cond $Loop", "for i := 0; i < n; i++ $Loop", "for range 3 $Loop", "for n = range $Chan $Loop",
		"for n = range each($Chan) $Loop", "for _, cancel = range $Owner.cancels $Loop", "for task = range $Owner.queue $Loop",
		"for { select { case $Comm: $Loop\ncase $Comm: $Loop } }",
		"$Label: for { if $Cond { break $Label }\nfor $Cond { if $Cond { continue $Label }\n$Loop } }",
		"$Label: $Block\nif $Cond { goto $Label }",
		"if $Cond { goto $Label_b }\n$Label_a: $Block\n$Label_b: $Block\nif $Cond { goto $Label_a }", // a loop with two entries
		"{ ctx, cancel := $Derive\n_, _ = ctx, cancel\n$Block }", "{ ctx, cancel := $Derive\n_ = ctx\ndefer cancel()\n$Block }",
		"{ ch := make(chan int)\ngo func() { $Call; ch <- n }()\n$Block }",
		"s.slots <- struct{}{}\ngo func() { $Task(); close(done) }()\n$Block\ns.release()",
		"s.wg.Add(1)\n$Block\ns.submit(func() error { defer s.wg.Done(); return $Call })",
		"if err := s.acquire($Ctx); err != nil { return err }\n$Block\ngo func() { defer s.release(); $Task() }()",
		"go $Func()", "go $Func()", "defer $Func()", "task = $Func", "$Owner.hook = $Task", "$Group.Go(func() { $Task() })",
		"$Owner.once.Do(func() { $Task() })", "context.AfterFunc($Ctx, func() { $Task() })", "timer = time.AfterFunc($Time, func() { $Task() })",
		"_, err = start($Task).get($Ctx)",
	},
}
