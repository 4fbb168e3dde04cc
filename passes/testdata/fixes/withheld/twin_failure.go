package withheld

// With the context, any caller could make the call fail, and the function would miss that or not survive it.

import (
	"bufio"
	"context"
	"database/sql"
	"io"
	"log"
	"net/http"
	"os"
	"os/exec"
)

func RowsMayStopShort(ctx context.Context, db *sql.DB) (count int, err error) {
	rows, err := db.Query("SELECT 1 FROM seats") // want `uninterruptible`
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	for rows.Next() {
		count++
	}
	return count, nil
}

func NoRowMeansFree(ctx context.Context, db *sql.DB) (free bool, err error) {
	rows, err := db.Query("SELECT 1 FROM seats") // want `uninterruptible`
	if err != nil {
		return false, err
	}
	defer rows.Close()
	if !rows.Next() {
		return true, nil
	}
	return false, rows.Err()
}

func LinesMayStopShort(ctx context.Context, url string) (count int, err error) {
	req, _ := http.NewRequest("GET", url, nil) // want `uninterruptible`
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, err
	}
	defer resp.Body.Close()
	for lines := bufio.NewScanner(resp.Body); lines.Scan(); {
		count++
	}
	return count, nil
}

func BodyMayStopShort(ctx context.Context, url string) ([]byte, error) {
	req, _ := http.NewRequest("GET", url, nil) // want `uninterruptible`
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return nil, err
	}
	defer resp.Body.Close()
	body, _ := io.ReadAll(resp.Body)
	return body, nil
}

func ScanIsNotChecked(ctx context.Context, db *sql.DB) (taken int, err error) {
	db.QueryRow("SELECT count(*) FROM seats").Scan(&taken) // want `uninterruptible`
	return taken, nil
}

func RowIsDropped(ctx context.Context, db *sql.DB) {
	db.QueryRow("DELETE FROM seats") // want `uninterruptible`
}

func WriteIsNotChecked(ctx context.Context, db *sql.DB) {
	db.Exec("DELETE FROM seats") // want `uninterruptible`
}

func FailureMeansNo(ctx context.Context, db *sql.DB) bool {
	var id int
	return db.QueryRow("SELECT id FROM bans").Scan(&id) == nil // want `uninterruptible`
}

func FailureMeansAbsent(ctx context.Context, db *sql.DB) (id int, err error) {
	if err := db.QueryRow("SELECT id FROM bans").Scan(&id); err != nil { // want `uninterruptible`
		return 0, os.ErrNotExist
	}
	return id, nil
}

func ReturnsAnOlderError(ctx context.Context, db *sql.DB) (int, error) {
	rows, err := db.Query("SELECT 1 FROM seats") // want `uninterruptible`
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	count := 0
	for rows.Next() {
		count++
	}
	if rows.Err() != nil {
		return 0, err
	}
	return count, nil
}

func FailureIsOnlyLogged(ctx context.Context, db *sql.DB) (taken int, err error) {
	if err := db.QueryRow("SELECT count(*) FROM seats").Scan(&taken); err != nil { // want `uninterruptible`
		log.Print(err)
	}
	return taken, nil
}

func HandlerCarriesOn(db *sql.DB, w http.ResponseWriter, r *http.Request) {
	var page []byte
	if err := db.QueryRow("SELECT body FROM pages").Scan(&page); err != nil { // want `uninterruptible`
		log.Print(err)
	}
	os.WriteFile("cached.html", page, 0o600)
}

func ClientCouldStopTheServer(db *sql.DB, w http.ResponseWriter, r *http.Request) {
	if _, err := db.Exec("DELETE FROM seats"); err != nil { // want `uninterruptible`
		log.Fatal(err)
	}
}

func FailurePanics(ctx context.Context, db *sql.DB) {
	if err := db.Ping(); err != nil { // want `uninterruptible`
		panic(err)
	}
}

func insist(err error) {
	if err != nil {
		os.Exit(1)
	}
}

func HelperExits(ctx context.Context, db *sql.DB) {
	insist(db.Ping()) // want `uninterruptible`
}

func HelperExitsInTheBranch(ctx context.Context, db *sql.DB) {
	if err := db.Ping(); err != nil { // want `uninterruptible`
		insist(err)
	}
}

// An interrupt reaches the editor too, which must have the time to save.
func SharesTheTerminal(ctx context.Context, editor string) error {
	cmd := exec.Command(editor) // a note
	cmd.Stdin, cmd.Stdout = os.Stdin, os.Stdout
	return cmd.Run()
}
