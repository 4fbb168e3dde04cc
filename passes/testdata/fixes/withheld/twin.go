package withheld

import (
	"context"
	"database/sql"
	"net"
	"net/http"
)

func TwinIsOfAnotherShape(ctx context.Context, url string) (*http.Response, error) {
	return http.Get(url) // want `not given ctx.*uninterruptible`
}

func TwinIsAMethod(ctx context.Context, addr string) (net.Conn, error) {
	return net.Dial("tcp", addr) // want `not given ctx.*uninterruptible`
}

func ContextIsShadowed(ctx context.Context, db *sql.DB, names []string) error {
	if ctx := len(names); ctx > 0 {
		return db.Ping() // want `not given.*uninterruptible`
	}
	return nil
}
