package guards

// The call has a limit of its own, or something else ends it.

import (
	"context"
	"database/sql"
	"io"
	"net"
	"net/http"
	"os/exec"
	"time"
)

func command(ctx context.Context, name string) *exec.Cmd { return exec.Command(name) }

func KilledByHand(ctx context.Context) error {
	cmd := exec.Command("sync")
	if err := cmd.Start(); err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { cmd.Process.Kill() })()
	return cmd.Wait()
}

func TransactionHasTheContext(ctx context.Context, db *sql.DB) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if _, err := tx.Exec("DELETE FROM carts"); err != nil {
		return err
	}
	return tx.Commit()
}

func ReadWithADeadline(ctx context.Context, d *net.Dialer) ([]byte, error) {
	conn, err := d.DialContext(ctx, "tcp", "clock:13")
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	conn.SetDeadline(time.Now().Add(time.Second))
	return io.ReadAll(conn)
}

func DialerWithATimeout(ctx context.Context) (net.Conn, error) {
	d := &net.Dialer{Timeout: time.Second}
	return d.Dial("tcp", "clock:13")
}

func ContextAddedLater(ctx context.Context, url string) (*http.Response, error) {
	req, err := http.NewRequest("GET", url, nil)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req.WithContext(ctx))
}
