package variants

import (
	"bufio"
	"context"
	"database/sql"
	"net"
	"net/http"
	"os/exec"
	"time"
)

func AcceptedCallHidesNoOther(ctx context.Context, db *sql.DB, url, hook string) error {
	//cancellint:ignore uninterruptible the database is a local file
	db.Exec("PRAGMA optimize")
	if _, err := http.Head(url); err != nil { // want `not given ctx, so a stalled peer.*uninterruptible`
		return err
	}
	if err := exec.Command(hook, "before").Run(); err != nil { // want `not given ctx, so the command runs on.*uninterruptible`
		return err
	}
	return exec.Command(hook, "after").Run() // want `not given ctx, so the command runs on.*uninterruptible`
}

func EachReadIsAFinding(ctx context.Context, d *net.Dialer, addr string) (string, error) {
	conn, err := d.DialContext(ctx, "tcp", addr)
	if err != nil {
		return "", err
	}
	defer conn.Close()
	lines := bufio.NewReader(conn)
	if _, err := lines.ReadString('\n'); err != nil { // want `not given ctx.*uninterruptible`
		return "", err
	}
	return lines.ReadString('\n') // want `not given ctx.*uninterruptible`
}

func EachPauseIsAFinding(ctx context.Context, busy, ready func() bool) {
	for ctx.Err() == nil && !ready() {
		if busy() {
			time.Sleep(time.Minute) // want `cancellation has to wait for it.*uninterruptible`
			continue
		}
		time.Sleep(10 * time.Second) // want `cancellation has to wait for it.*uninterruptible`
	}
}

func NeverNoticesTheEnd(ctx context.Context, next func() string, join func(context.Context, string) error) {
	for join(ctx, next()) != nil {
		time.Sleep(time.Second) // want `the loop can go on after cancellation.*uninterruptible`
	}
}

// The loop runs under the handler's own timeout, so that is the one to watch.
func LoopHasItsOwnContext(w http.ResponseWriter, r *http.Request, up func() bool) {
	limit, cancel := context.WithTimeout(r.Context(), time.Hour)
	defer cancel()
	for limit.Err() == nil && !up() {
		time.Sleep(time.Minute) // want `without watching limit.*uninterruptible`
	}
}

func vacuum(db *sql.DB) error {
	_, err := db.Exec("VACUUM") // want `not given ctx.*uninterruptible`
	return err
}

func vacuumBoth(first, second *sql.DB) error {
	if err := vacuum(first); err != nil {
		return err
	}
	return vacuum(second)
}

func CallIsTwoHelpersDown(ctx context.Context, a, b *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	if err := vacuumBoth(a, b); err != nil {
		return err
	}
	if err := vacuumBoth(b, a); err != nil {
		return err
	}
	return a.PingContext(ctx)
}

func GrowingPauseIsNoPacing(ctx context.Context, status func(context.Context) int, done func(int)) {
	for try := 1; try <= 4; try++ {
		done(status(ctx))
		time.Sleep(time.Duration(try) * 2 * time.Second) // want `pauses this loop.*uninterruptible`
	}
}
