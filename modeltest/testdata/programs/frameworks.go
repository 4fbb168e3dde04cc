package programs

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
	"github.com/spf13/cobra"
	"go.uber.org/fx"
	"k8s.io/apimachinery/pkg/util/wait"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"
)

func GinStreamsUntilItsOwnDone(c *gin.Context, events <-chan string) {
	for {
		select {
		case <-c.Done(): // want `gin's own context is nil by default.*uninterruptible`
			return
		case event := <-events:
			c.SSEvent("news", event)
		}
	}
}

func GinStreamsUntilTheClientLeaves(c *gin.Context, events <-chan string) {
	for {
		select {
		case <-c.Request.Context().Done():
			return
		case event := <-events:
			c.SSEvent("news", event)
		}
	}
}

func GinLeavesWorkBehind(c *gin.Context, db *sql.DB) {
	ctx := c.Request.Context()
	go func() {
		_, err := db.ExecContext(ctx, "INSERT") // want `nothing waits for this work.*earlycancel`
		log.Print(err)
	}()
	c.Status(http.StatusAccepted)
}

func ChiLogsAfterTheReply(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	go func() { log.Print(middleware.GetReqID(ctx), chi.URLParamFromCtx(ctx, "id")) }()
	w.WriteHeader(http.StatusAccepted)
}

func FxWorksOnTheStartsContext(lifecycle fx.Lifecycle, db *sql.DB) {
	lifecycle.Append(fx.Hook{OnStart: func(ctx context.Context) error {
		go func() {
			_, err := db.ExecContext(ctx, "VACUUM") // want `nothing waits for this work.*earlycancel`
			log.Print(err)
		}()
		return nil
	}})
}

func FxHookFromAFunction(lifecycle fx.Lifecycle, serve func(context.Context) error) {
	lifecycle.Append(fx.StartHook(func(ctx context.Context) {
		go serve(ctx) // want `nothing waits for this work.*earlycancel`
	}))
}

func CobraKeepsACancelledContext(command *cobra.Command, _ []string) {
	ctx, cancel := context.WithTimeout(command.Context(), time.Minute)
	defer cancel() // want `earlycancel`
	command.SetContext(ctx)
}

func PollsBlindly(ctx context.Context, db *sql.DB) error {
	isUp := func() (bool, error) { return db.PingContext(ctx) == nil, nil }
	return wait.PollImmediateInfinite(time.Second, isUp) // want `is not given ctx.*uninterruptible`
}

func PollsUnderContext(ctx context.Context, db *sql.DB) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(ctx context.Context) (bool, error) { return db.PingContext(ctx) == nil, nil })
}

func ControllerCleansUpTooLate(ctx context.Context, db *sql.DB) error {
	logged := ctrllog.IntoContext(ctx, ctrllog.FromContext(ctx).WithName("cleanup"))
	<-ctx.Done()
	ctrllog.FromContext(logged).Info("stopping")
	_, err := db.ExecContext(logged, "DELETE") // want `expiredctx`
	return err
}
