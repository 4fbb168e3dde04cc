package variants

import (
	"context"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"time"
)

func runMake(ctx context.Context, target string) error {
	slog.InfoContext(ctx, "building")
	cmd := exec.Command("make", target) // want `not given ctx.*uninterruptible`
	cmd.Stdout = os.Stdout
	return cmd.Run()
}

// The deadline shows that even this tool is meant to be stopped.
func BuildsUnderDeadline(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return runMake(ctx, "all")
}

func purge(url string) error {
	resp, err := http.Post(url, "text/plain", nil) // want `not given ctx.*uninterruptible`
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func ChecksThenCallsBlindHelper(ctx context.Context, url string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return purge(url)
}
