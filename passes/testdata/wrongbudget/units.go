package wrongbudget

// A unit is missing from a default, or is applied to what has one.

import (
	"net/http"
	"os"
	"time"
)

const settle time.Duration = 250 * time.Nanosecond

func Settled() (first, later <-chan time.Time) { return time.After(4 * settle), time.After(settle) }

func durationOr(key string, otherwise time.Duration) time.Duration {
	if d, err := time.ParseDuration(os.Getenv(key)); err == nil {
		return d
	}
	return otherwise
}

func secondsOr(key string, otherwise time.Duration) time.Duration {
	if d, err := time.ParseDuration(os.Getenv(key) + "s"); err == nil {
		return d
	}
	return otherwise * time.Second
}

func PlainDefault() *http.Client {
	return &http.Client{Timeout: durationOr("LIMIT", 15)} // want `default of this duration has no unit, so it is 15ns.*wrongbudget`
}

func DefaultWithUnit() *http.Client {
	return &http.Client{Timeout: durationOr("LIMIT", 15*time.Second)}
}

func DefaultInSeconds() *http.Client {
	return &http.Client{Timeout: secondsOr("LIMIT", 15)}
}

type Dialer struct{ patience, count, grace time.Duration }

func (d *Dialer) SetPatience(patience time.Duration) { d.patience = patience }
func (d *Dialer) SetSeconds(seconds int)             { d.count = time.Duration(seconds) }
func (d *Dialer) SetGrace(grace time.Duration)       { d.grace = grace }

func (d *Dialer) Patient() *http.Client {
	return &http.Client{Timeout: d.patience * time.Second} // want `by a unit again.*wrongbudget`
}

func (d *Dialer) Counted() *http.Client {
	return &http.Client{Timeout: d.count * time.Second}
}

func Graceful(d *Dialer) *http.Client {
	d.SetGrace(5)
	return &http.Client{Timeout: d.grace * time.Second}
}
