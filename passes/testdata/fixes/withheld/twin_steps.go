package withheld

// The end of the context would come between steps that belong together.

import (
	"context"
	"database/sql"
	"net/http"
	"os"
)

func DebitAndCredit(ctx context.Context, db *sql.DB) error {
	if _, err := db.Exec("UPDATE accounts SET sum = sum - 1 WHERE id = 1"); err != nil { // want `uninterruptible`
		return err
	}
	_, err := db.Exec("UPDATE accounts SET sum = sum + 1 WHERE id = 2") // want `uninterruptible`
	return err
}

func QueryThatWrites(ctx context.Context, db *sql.DB, ship func(id int) error) error {
	var id int
	query := "SELECT 1"
	query = "INSERT INTO parcels DEFAULT VALUES RETURNING id"
	if err := db.QueryRow(query).Scan(&id); err != nil { // want `uninterruptible`
		return err
	}
	return ship(id)
}

func FileThenItsRecord(ctx context.Context, db *sql.DB, path string) error {
	if err := os.Remove(path); err != nil {
		return err
	}
	_, err := db.Exec("DELETE FROM files WHERE path = ?", path) // want `uninterruptible`
	return err
}

func ChargeThenRecord(ctx context.Context, url string, record func() error) error {
	req, _ := http.NewRequest("POST", url, nil) // want `uninterruptible`
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	resp.Body.Close()
	return record()
}

func OneWriteForEach(ctx context.Context, db *sql.DB, seats []int) error {
	for _, seat := range seats {
		if _, err := db.Exec("INSERT INTO seats VALUES (?)", seat); err != nil { // want `uninterruptible`
			return err
		}
	}
	return nil
}
