package stillinuse_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"

	"github.com/cancellint/cancellint/passes/internal/trial"
	"github.com/cancellint/cancellint/passes/stillinuse/testdata/right"
	"github.com/cancellint/cancellint/passes/stillinuse/testdata/wrong"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		lateRender(wrong.Respond), lateRender(right.Respond),
		"503 too slow\n<html>", "503 too slow\n",
	)
}

func lateRender(respond func(context.Context, http.ResponseWriter, func(context.Context, io.Writer))) trial.Trial {
	return func(t *testing.T) string {
		w := httptest.NewRecorder()
		returned := make(chan struct{})
		respond(trial.OneSecond(t), w, func(_ context.Context, page io.Writer) {
			<-returned
			fmt.Fprint(page, "<html>")
		})
		close(returned)
		synctest.Wait()
		return fmt.Sprint(w.Code, " ", w.Body)
	}
}
