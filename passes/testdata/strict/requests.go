package strict

import (
	"context"
	"database/sql"
	"net/http"
	"sync"
)

type Parcel interface {
	Fill(ctx context.Context) error
	Close(ctx context.Context) error
}

// Only the whole program can tell whether this context is a request's.
func FillsLater(ctx context.Context, p Parcel) {
	go p.Fill(ctx) // want `nothing waits for this work.*earlycancel`
}

func ClosesAfterFailure(ctx context.Context, p Parcel) error {
	if err := p.Fill(ctx); err != nil {
		_ = p.Close(ctx) // want `deals with a failure.*expiredctx`
		return err
	}
	return nil
}

type Depot struct {
	mu      sync.Mutex
	stocked *sync.Cond
	stock   int
	db      *sql.DB
	counts  chan int
}

func (d *Depot) WritesInTurn(ctx context.Context) error {
	d.mu.Lock() // want `is held across.*uninterruptible`
	defer d.mu.Unlock()
	_, err := d.db.ExecContext(ctx, "DELETE FROM parcels")
	return err
}

func (d *Depot) SendsToUnseenReceiver(ctx context.Context) {
	d.counts <- d.stock // want `does not watch ctx.*uninterruptible`
}

func (d *Depot) WaitsInRunLoop(ctx context.Context) {
	d.mu.Lock()
	defer d.mu.Unlock()
	for ctx.Err() == nil {
		for d.stock == 0 {
			d.stocked.Wait() // want `cannot see ctx.*uninterruptible`
		}
		d.stock--
	}
}

func (d *Depot) ReportsInTurn(ctx context.Context, report *http.Request) (*http.Response, error) {
	d.mu.Lock() // want `is held across.*uninterruptible`
	defer d.mu.Unlock()
	return http.DefaultClient.Do(report.WithContext(ctx))
}

func FillsMost(ctx context.Context, parcels []Parcel) bool {
	outcomes := make(chan error, len(parcels))
	for _, p := range parcels {
		go func() { outcomes <- p.Fill(ctx) }() // want `the other attempts run on.*abandoned`
	}
	filled := 0
	for range parcels {
		if <-outcomes == nil {
			filled++
		}
		if filled > len(parcels)/2 {
			return true
		}
	}
	return false
}
