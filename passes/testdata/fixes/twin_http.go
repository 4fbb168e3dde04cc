package fixes

import (
	"database/sql"
	"net/http"
)

func Handler(db *sql.DB, w http.ResponseWriter, r *http.Request) {
	if err := db.Ping(); err != nil { // want `not given r.Context.*uninterruptible`
		w.WriteHeader(http.StatusBadGateway)
	}
}
