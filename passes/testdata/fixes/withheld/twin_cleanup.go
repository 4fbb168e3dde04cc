package withheld

// The call may be cleanup, which must run although the context has ended.

import (
	"context"
	"database/sql"
	"net/http"
	"os/exec"
	"time"
)

func AfterAFailure(ctx context.Context, db *sql.DB, run func(context.Context) error) error {
	err := run(ctx)
	if err != nil {
		db.Exec("UPDATE runs SET failed = true") // want `uninterruptible`
	}
	return err
}

func WhateverTheOutcome(ctx context.Context, tool string, db *sql.DB) (error, error) {
	err := db.PingContext(ctx)
	return err, exec.Command(tool, "tidy").Run() // want `uninterruptible`
}

// A server returns nil because its context has ended.
func AfterServing(ctx context.Context, db *sql.DB, serve func(context.Context) error) error {
	if err := serve(ctx); err != nil {
		return err
	}
	_, err := db.Exec("DELETE FROM members") // want `uninterruptible`
	return err
}

func ToldOfAFailure(ctx context.Context, db *sql.DB, outcome error) error {
	_, err := db.Exec("UPDATE runs SET outcome = ?", outcome) // want `uninterruptible`
	return err
}

func unregister(ctx context.Context, db *sql.DB) error {
	_, err := db.Exec("DELETE FROM members") // want `uninterruptible`
	return err
}

func DefersItsCleanup(ctx context.Context, db *sql.DB, serve func(context.Context)) {
	defer unregister(ctx, db)
	serve(ctx)
}

func NameHoldsAnotherContext(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	err := db.PingContext(ctx)
	cancel()
	if err != nil {
		return err
	}
	_, err = db.Exec("VACUUM") // want `uninterruptible`
	return err
}

type Traced struct{ *sql.DB }

// The twin is this very method.
func (t Traced) PingContext(ctx context.Context) error {
	return t.Ping() // want `uninterruptible`
}

// The caller may cancel before it reads the body.
func ResponseIsReturned(ctx context.Context, url string) (*http.Response, error) {
	req, err := http.NewRequest("GET", url, nil) // want `not given ctx.*uninterruptible`
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

func AfterTheReply(db *sql.DB, w http.ResponseWriter, r *http.Request) {
	w.WriteHeader(http.StatusAccepted)
	if _, err := db.Exec("INSERT INTO visits VALUES (1)"); err != nil { // want `uninterruptible`
		return
	}
}

func AfterARefusal(ctx context.Context, db *sql.DB, charge func() bool) error {
	if !charge() {
		_, err := db.Exec("DELETE FROM reservations") // want `uninterruptible`
		return err
	}
	return nil
}

func markFailed(ctx context.Context, db *sql.DB) error {
	_, err := db.Exec("UPDATE runs SET failed = true") // want `uninterruptible`
	return err
}

func CallsItOnFailure(ctx context.Context, db *sql.DB, run func(context.Context) error) error {
	if run(ctx) != nil {
		return markFailed(ctx, db)
	}
	return nil
}

func AfterWorkWithNoContext(ctx context.Context, db *sql.DB, work func() error) (error, error) {
	outcome := work()
	_, err := db.Exec("SELECT release_lock()") // want `uninterruptible`
	return outcome, err
}
