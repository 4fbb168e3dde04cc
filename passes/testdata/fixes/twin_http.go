package fixes

import (
	"context"
	"database/sql"
	"net/http"
)

func Request(ctx context.Context, url string) (*http.Response, error) {
	req, err := http.NewRequest("GET", url, nil) // want `not given ctx.*uninterruptible`
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

func Handler(db *sql.DB, w http.ResponseWriter, r *http.Request) {
	if err := db.Ping(); err != nil { // want `not given r.Context.*uninterruptible`
		w.WriteHeader(http.StatusBadGateway)
	}
}
