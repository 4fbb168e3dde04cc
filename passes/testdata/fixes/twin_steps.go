package fixes

import (
	"context"
	"database/sql"
	"io"
	"net/http"
)

// The call follows only work that has succeeded.
func AfterSuccess(ctx context.Context, db *sql.DB) error {
	if err := db.PingContext(ctx); err != nil {
		return err
	}
	_, err := db.Exec("VACUUM") // want `uninterruptible`
	return err
}

func Download(ctx context.Context, url string, to io.Writer) error {
	req, err := http.NewRequest("GET", url, nil) // want `not given ctx.*uninterruptible`
	if err != nil {
		return err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	_, err = io.Copy(to, resp.Body)
	return err
}

func AfterALookUp(ctx context.Context, db *sql.DB, owner func(context.Context) (string, error)) error {
	name, err := owner(ctx)
	if err != nil {
		return err
	}
	_, err = db.Exec("DELETE FROM carts WHERE owner = ?", name) // want `uninterruptible`
	return err
}
