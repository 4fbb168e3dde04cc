package modeltest

import (
	"context"
	"io"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr/funcr"
	"github.com/oklog/run"
	"github.com/spf13/cobra"
	"go.uber.org/fx"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/cancellint/cancellint/internal/engine/models"
)

func TestRunGroupInterruptsInOrderAndJoins(t *testing.T) {
	expectTraits(t, nameOf[run.Group]()+".Add", models.Enlists)
	expectTraits(t, nameOf[run.Group]()+".Run", models.RunsActors)
	expectEffect(t, nameOf[run.Group]()+".Run", models.Join)
	synctest.Test(t, func(t *testing.T) {
		var g run.Group
		var interrupted []string
		start := time.Now()
		g.Add(func() error { time.Sleep(time.Hour); return nil }, func(error) { interrupted = append(interrupted, "deaf") })
		g.Add(func() error { return io.EOF }, func(error) { interrupted = append(interrupted, "failing") })
		if err := g.Run(); err != io.EOF || time.Since(start) != time.Hour {
			t.Errorf("Run returned %v after %v, want the first error once the deaf actor is done", err, time.Since(start))
		}
		if !slices.Equal(interrupted, []string{"deaf", "failing"}) {
			t.Errorf("it interrupted %v, want each actor in the order of adding", interrupted)
		}
	})
}

func TestFxStartHookHasOnlyTheStartsTime(t *testing.T) {
	if _, ok := reflect.TypeFor[fx.Hook]().FieldByName(models.Member(models.StartHook)); !ok || models.Owner(models.StartHook) != nameOf[fx.Hook]() {
		t.Fatalf("there is no field %s", models.StartHook)
	}
	const limit = time.Hour
	var deadline time.Time
	fx.New(fx.NopLogger, fx.StartTimeout(limit), fx.Invoke(func(lifecycle fx.Lifecycle, app fx.Shutdowner) {
		lifecycle.Append(fx.Hook{OnStart: func(ctx context.Context) error {
			deadline, _ = ctx.Deadline()
			return app.Shutdown()
		}})
	})).Run()
	if left := time.Until(deadline); left <= 0 || left > limit {
		t.Errorf("the hook's context ends in %v, want within the start's %v", left, limit)
	}
}

func TestCobraKeepsAContextPastTheHookThatSetsIt(t *testing.T) {
	if name := nameOf[cobra.Command](); !models.CarriesContext(name) || models.CommandName(name) != "Use" {
		t.Errorf("%s is not modelled as a command that holds a context", name)
	}
	command := cobra.Command{
		Use:    "serve",
		PreRun: func(c *cobra.Command, _ []string) { c.SetContext(endedContext(t)) },
		RunE:   func(c *cobra.Command, _ []string) error { return c.Context().Err() },
	}
	command.SetArgs([]string{})
	command.SilenceErrors, command.SilenceUsage = true, true
	if err := command.ExecuteContext(t.Context()); err != context.Canceled {
		t.Errorf("the command's context has the error %v, want that of the hook's", err)
	}
}

func TestControllersLoggerOnlyRidesOnTheContext(t *testing.T) {
	expectEffect(t, "sigs.k8s.io/controller-runtime/pkg/log.IntoContext", models.Annotate)
	expectTraits(t, "sigs.k8s.io/controller-runtime/pkg/log.FromContext", models.Quiet)
	lines, parent := 0, endedContext(t)
	ctx := ctrllog.IntoContext(parent, funcr.New(func(_, _ string) { lines++ }, funcr.Options{}))
	if ctrllog.FromContext(ctx).Info("stopping"); lines != 1 {
		t.Errorf("%d lines were logged under an ended context, want 1", lines)
	}
	if ctx.Done() != parent.Done() {
		t.Error("the context does not end with its parent")
	}
}
