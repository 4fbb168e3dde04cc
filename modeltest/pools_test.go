package modeltest

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/alitto/pond/v2"
	"github.com/gammazero/workerpool"
	"github.com/panjf2000/ants/v2"
	"github.com/sourcegraph/conc"
	concpool "github.com/sourcegraph/conc/pool"
	"github.com/sourcegraph/conc/stream"
	"golang.org/x/sync/errgroup"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// In a bubble, synctest.Wait tells a call that blocks from one that is merely slow.
func TestJoinWaitsForTheTask(t *testing.T) {
	for name, start := range map[string]func() (spawn func(func()), join func()){
		"golang.org/x/sync/errgroup.Group.Wait": func() (func(func()), func()) {
			var g errgroup.Group
			return func(task func()) { g.Go(func() error { task(); return nil }) }, func() { _ = g.Wait() }
		},
		"github.com/sourcegraph/conc.WaitGroup.Wait": func() (func(func()), func()) {
			var wg conc.WaitGroup
			return wg.Go, wg.Wait
		},
		"github.com/sourcegraph/conc/pool.Pool.Wait": func() (func(func()), func()) {
			p := concpool.New()
			return p.Go, p.Wait
		},
		"github.com/sourcegraph/conc.WaitGroup.WaitAndRecover": func() (func(func()), func()) {
			var wg conc.WaitGroup
			return wg.Go, func() { wg.WaitAndRecover() }
		},
		"github.com/sourcegraph/conc/stream.Stream.Wait": func() (func(func()), func()) {
			s := stream.New()
			return func(task func()) { s.Go(func() stream.Callback { task(); return func() {} }) }, s.Wait
		},
		"github.com/alitto/pond/v2.TaskGroup.Wait": func() (func(func()), func()) {
			g := pond.NewPool(1).NewGroup()
			return func(task func()) { g.Submit(task) }, func() { _ = g.Wait() }
		},
		"github.com/gammazero/workerpool.WorkerPool.StopWait": func() (func(func()), func()) {
			p := workerpool.New(1)
			return p.Submit, p.StopWait
		},
	} {
		t.Run(name, func(t *testing.T) {
			expectEffect(t, name, models.Join)
			synctest.Test(t, func(t *testing.T) {
				spawn, join := start()
				finish := make(chan struct{})
				var joined atomic.Bool
				spawn(func() { <-finish })
				go func() { join(); joined.Store(true) }()
				synctest.Wait()
				if joined.Load() {
					t.Error("it returned while the task was running")
				}
				close(finish)
				synctest.Wait()
				if !joined.Load() {
					t.Error("it still blocks after the task has returned")
				}
			})
		})
	}
}

func TestRefusedTaskNeverRuns(t *testing.T) {
	for name, offer := range map[string]func(t *testing.T, task func()) (accepted bool){
		"golang.org/x/sync/errgroup.Group.TryGo": func(_ *testing.T, task func()) bool {
			var g errgroup.Group
			g.SetLimit(0)
			return g.TryGo(func() error { task(); return nil })
		},
		"github.com/panjf2000/ants/v2.Pool.Submit": func(t *testing.T, task func()) bool {
			p, err := ants.NewPool(1)
			check(t, err)
			p.Release()
			return p.Submit(task) == nil
		},
		"github.com/panjf2000/ants/v2.PoolWithFunc.Invoke": func(t *testing.T, task func()) bool {
			p, err := ants.NewPoolWithFunc(1, func(any) { task() })
			check(t, err)
			p.Release()
			return p.Invoke(0) == nil
		},
		"github.com/panjf2000/ants/v2.PoolWithFuncGeneric.Invoke": func(t *testing.T, task func()) bool {
			p, err := ants.NewPoolWithFuncGeneric(1, func(int) { task() })
			check(t, err)
			p.Release()
			return p.Invoke(0) == nil
		},
		"github.com/panjf2000/ants/v2.MultiPoolWithFunc.Invoke": func(t *testing.T, task func()) bool {
			p, err := ants.NewMultiPoolWithFunc(1, 1, func(any) { task() }, ants.RoundRobin)
			check(t, err)
			check(t, p.ReleaseTimeout(time.Second))
			return p.Invoke(0) == nil
		},
		"github.com/gammazero/workerpool.WorkerPool.Do": func(_ *testing.T, task func()) bool {
			p := workerpool.New(1)
			p.Stop()
			return p.Do(task) == nil
		},
		"github.com/alitto/pond/v2.Pool.Go": func(t *testing.T, task func()) bool {
			return endedPond(t).Go(task) == nil
		},
		"github.com/alitto/pond/v2.Pool.TrySubmit": func(t *testing.T, task func()) bool {
			_, ok := endedPond(t).TrySubmit(task)
			return ok
		},
	} {
		t.Run(name, func(t *testing.T) {
			expectTraits(t, name, models.MayRefuse)
			synctest.Test(t, func(t *testing.T) {
				if offer(t, func() { t.Error("the task ran") }) {
					t.Error("the task was accepted")
				}
				synctest.Wait()
			})
		})
	}
}

// A pond cannot be stopped in a bubble, since Stop runs on a pool that is outside it.
func endedPond(t *testing.T) pond.Pool {
	return pond.NewPool(1, pond.WithContext(endedContext(t)))
}

func TestAntsInvokeFeedsThePoolsFunction(t *testing.T) {
	expectTraits(t, "github.com/panjf2000/ants/v2.NewPoolWithFunc", models.Feeds)
	expectTraits(t, "github.com/panjf2000/ants/v2.PoolWithFunc.Invoke", models.Feeds)
	fed := make(chan any)
	p, err := ants.NewPoolWithFunc(1, func(item any) { fed <- item })
	check(t, err)
	defer p.Release()
	check(t, p.Invoke(1))
	if item := <-fed; item != 1 {
		t.Errorf("the function was given %v, want 1", item)
	}
}

func TestPondDropsAQueuedTaskWhenItsContextEnds(t *testing.T) {
	expectTraits(t, "github.com/alitto/pond/v2.Pool.Submit", models.MayDrop)
	expectTraits(t, "github.com/alitto/pond/v2.Pool.TrySubmit", models.MayDrop)
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		p := pond.NewPool(1, pond.WithContext(ctx))
		finish := make(chan struct{})
		p.Submit(func() { <-finish })
		queued := p.Submit(func() { t.Error("the queued task ran") })
		if _, accepted := p.TrySubmit(func() { t.Error("the offered task ran") }); !accepted {
			t.Error("the offered task was refused")
		}
		cancel()
		close(finish)
		synctest.Wait()
		if queued.Wait() == nil {
			t.Error("the dropped task has no error")
		}
	})
}

func TestPondWithoutAContextRunsItsQueue(t *testing.T) {
	expectTraits(t, "github.com/alitto/pond/v2.NewPool", models.Drains)
	expectTraits(t, "github.com/alitto/pond/v2.WithQueueSize", models.Drains)
	p := pond.NewPool(1, pond.WithQueueSize(2))
	var ran atomic.Int32
	for range 10 {
		p.Submit(func() { ran.Add(1) })
	}
	p.StopAndWait()
	p.Submit(func() { ran.Add(1) })
	if ran.Load() != 10 {
		t.Errorf("%d tasks ran, want the 10 from before the stop", ran.Load())
	}
}

func TestPondGroupDropsTasksAfterAnError(t *testing.T) {
	expectTraits(t, "github.com/alitto/pond/v2.TaskGroup.SubmitErr", models.MayDrop)
	p := pond.NewPool(1)
	g := p.NewGroup()
	g.SubmitErr(func() error { return io.EOF }, func() error { t.Error("the second task ran"); return nil })
	if err := g.Wait(); err != io.EOF {
		t.Errorf("Wait returned %v, want the first task's error", err)
	}
	p.StopAndWait()
}

func TestConcPoolGivesItsTasksAChildContextThatWaitEnds(t *testing.T) {
	const name = "github.com/sourcegraph/conc/pool.Pool.WithContext"
	expectEffect(t, name, models.GroupContext)
	expectTraits(t, name, models.Supplies)
	for _, parent := range []context.Context{t.Context(), endedContext(t)} {
		var given context.Context
		p := concpool.New().WithContext(parent)
		p.Go(func(ctx context.Context) error { given = ctx; return ctx.Err() })
		if err := p.Wait(); !errors.Is(err, parent.Err()) {
			t.Errorf("the task's context had the error %v, want its parent's %v", err, parent.Err())
		}
		if given.Err() == nil {
			t.Error("the task's context is live after Wait")
		}
	}
}

func TestConcOptionsGiveTheSamePool(t *testing.T) {
	expectEffect(t, "github.com/sourcegraph/conc/pool.ResultContextPool.WithCancelOnError", models.Identity)
	p := concpool.NewWithResults[int]().WithContext(t.Context())
	if p.WithCancelOnError().WithFirstError().WithCollectErrored().WithMaxGoroutines(1) != p {
		t.Error("the options gave another pool")
	}
}
