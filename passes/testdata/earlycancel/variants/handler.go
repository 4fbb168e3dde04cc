package variants

import (
	"context"
	"database/sql"
	"net/http"
	"time"
)

func AnswersAndReturns(w http.ResponseWriter, r *http.Request, db *sql.DB) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(r.Context()), time.Minute)
	defer cancel() // want `handed off.*earlycancel`
	go db.ExecContext(ctx, "VACUUM")
	w.WriteHeader(http.StatusAccepted)
}
