package fixes

// Each failure that the context can cause is noticed and reported.

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
)

func AsksWhyTheRowsEnded(ctx context.Context, db *sql.DB) (names []string, err error) {
	rows, err := db.Query("SELECT name FROM guests") // want `uninterruptible`
	if err != nil {
		return nil, fmt.Errorf("listing guests: %w", err)
	}
	defer rows.Close()
	for rows.Next() {
		var name string
		if err := rows.Scan(&name); err != nil {
			return nil, err
		}
		names = append(names, name)
	}
	return names, rows.Err()
}

func TellsAbsenceFromFailure(ctx context.Context, db *sql.DB) (name string, err error) {
	err = db.QueryRow("SELECT name FROM guests").Scan(&name) // want `uninterruptible`
	if errors.Is(err, sql.ErrNoRows) {
		return "nobody", nil
	}
	return name, err
}

func ReadsAndThenWritesOnce(db *sql.DB, w http.ResponseWriter, r *http.Request) {
	var seat int
	query := "select min(id) from seats"
	if err := db.QueryRow(query).Scan(&seat); err != nil { // want `uninterruptible`
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	if _, err := db.Exec("DELETE FROM seats WHERE id = ?", seat); err != nil { // want `uninterruptible`
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	fmt.Fprintln(w, seat)
}
