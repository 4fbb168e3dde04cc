package wrongbudget

// A limit can never apply, or always does.

import (
	"context"
	"flag"
	"net/http"
	"time"
)

type work = func(context.Context) error

func NoUnit(ctx context.Context, do work) error {
	ctx, cancel := context.WithTimeout(ctx, 30) // want `no unit, so it is 30ns.*wrongbudget`
	defer cancel()
	return do(ctx)
}

type settings struct {
	seconds int
	limit   time.Duration
}

var defaults = settings{seconds: 20, limit: 20 * time.Second}

func Converted() *http.Client {
	return &http.Client{Timeout: time.Duration(defaults.seconds)} // want `no unit, so it is 20ns.*wrongbudget`
}

func Multiplied() *http.Client {
	return &http.Client{Timeout: time.Duration(defaults.seconds) * time.Second}
}

var patience = flag.Duration("patience", 2*time.Second, "")

func TwoUnits(ctx context.Context, do work) error {
	ctx, cancel := context.WithTimeout(ctx, *patience*time.Second) // want `unit twice, so it is 63 years.*wrongbudget`
	defer cancel()
	return do(ctx)
}

func Outer(ctx context.Context, do work) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if err := inner(ctx, do); err != nil {
		return err
	}
	return generous(ctx, do)
}

func inner(ctx context.Context, do work) error {
	ctx, cancel := context.WithTimeout(ctx, defaults.limit) // want `timeout of 20s can never apply.*at most 1s.*wrongbudget`
	defer cancel()
	return do(ctx)
}

func generous(ctx context.Context, do work) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return do(ctx)
}

func Unlimited(ctx context.Context, do work) error { return generous(ctx, do) }

var client = &http.Client{Timeout: 5 * time.Second}

func send(ctx context.Context, url string) error {
	req, err := http.NewRequestWithContext(ctx, "POST", url, nil)
	if err != nil {
		return err
	}
	req.Header.Set("Accept", "*/*")
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func Upload(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour) // want `client gives up after 5s.*wrongbudget`
	defer cancel()
	return send(ctx, url)
}

func UploadAll(ctx context.Context, urls []string) error {
	ctx, cancel := context.WithTimeout(ctx, time.Hour)
	defer cancel()
	for _, url := range urls {
		if err := send(ctx, url); err != nil {
			return err
		}
	}
	return nil
}

func Retry(ctx context.Context, do work) error {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	for do(ctx) != nil {
		select { // want `pause of 5s uses up the limit of 3s.*wrongbudget`
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(5 * time.Second):
		}
	}
	return nil
}

const (
	briefTick               = 10 * time.Microsecond
	plainTick time.Duration = 5000
)

func Ticks() (brief, plain <-chan time.Time) {
	brief = time.After(briefTick)
	return brief, time.After(plainTick) // want `has no unit.*wrongbudget`
}
