package uninterruptible

// Each pair differs in the one thing that says whether the context is missed.

import (
	"context"
	"database/sql"
	"errors"
	"os/exec"
	"time"
)

func OpenLedgerFile(ctx context.Context, path string) error {
	db, err := sql.Open("sqlite3", path)
	if err != nil {
		return err
	}
	return db.Ping()
}

func OpenLedgerServer(ctx context.Context, dsn string) error {
	db, err := sql.Open("postgres", dsn)
	if err != nil {
		return err
	}
	return db.Ping() // want `db.Ping is not given ctx.*uninterruptible`
}

func SettleWithinDeadline(ctx context.Context, settled func(context.Context) bool) error {
	const every = 10 * time.Second
	end, _ := ctx.Deadline()
	for !settled(ctx) {
		if time.Until(end) < every {
			return errors.New("out of time")
		}
		time.Sleep(every)
	}
	return nil
}

func SettlePastDeadline(ctx context.Context, settled func(context.Context) bool) error {
	end, _ := ctx.Deadline()
	for !settled(ctx) {
		if time.Now().After(end) {
			return errors.New("out of time")
		}
		time.Sleep(10 * time.Second) // want `pauses this loop without watching ctx.*uninterruptible`
	}
	return nil
}

func WarmUpWithOptionalLimit(ctx context.Context, limit time.Duration, warm func() bool) bool {
	if limit > 0 {
		limited, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		ctx = limited
	}
	for !warm() {
		select {
		case <-ctx.Done():
			return false
		default:
		}
		time.Sleep(time.Minute) // want `so cancellation has to wait for it.*uninterruptible`
	}
	return true
}

// The timeout is a callee's own, and says nothing of the tool.
func Distribution(ctx context.Context, ask func(context.Context) string) string {
	if out, err := exec.Command("lsb_release", "-i").Output(); err == nil {
		return string(out)
	}
	return AskBriefly(ctx, ask)
}

func AskBriefly(ctx context.Context, ask func(context.Context) string) string {
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return ask(brief)
}

func RenderChart(ctx context.Context) ([]byte, error) {
	return exec.Command("gnuplot", "chart.gp").Output() // want `exec.Command is not given ctx.*uninterruptible`
}

func ProbeThenConvert(ctx context.Context, program string) error {
	_ = exec.Command(program, "--version").Run()
	return exec.CommandContext(ctx, program).Run()
}

func PrepareThenConvert(ctx context.Context, program string) error {
	if err := exec.Command(program, "--prepare").Run(); err != nil { // want `exec.Command is not given ctx.*uninterruptible`
		return err
	}
	return exec.CommandContext(ctx, program).Run()
}

type Courier struct {
	printer       Printer
	roomy, narrow chan string
}

func NewCourier(p Printer) *Courier {
	return &Courier{printer: p, roomy: make(chan string, 10000), narrow: make(chan string, 16)}
}

func (c *Courier) PostToRoomy(ctx context.Context, page string) { c.roomy <- page }

func (c *Courier) PostToNarrow(ctx context.Context, page string) {
	c.narrow <- page // want `the send on c.narrow does not watch ctx.*uninterruptible`
}

func (c *Courier) Deliver() {
	for {
		select {
		case page := <-c.roomy:
			_ = c.printer.Print(context.Background(), page)
		case page := <-c.narrow:
			_ = c.printer.Print(context.Background(), page)
		}
	}
}

type Sweep struct {
	Configure func(...func() context.Context)
	Run       func() (clean bool, err error)
}

func SweepUnderOption(ctx context.Context, s Sweep) error {
	for {
		s.Configure(func() context.Context { return ctx })
		if clean, err := s.Run(); err != nil {
			return err
		} else if clean {
			return nil
		}
		time.Sleep(2 * time.Second)
	}
}

func SweepWithoutOption(ctx context.Context, s Sweep) error {
	for range 100 {
		s.Configure()
		if clean, err := s.Run(); err != nil {
			return err
		} else if clean {
			return nil
		}
		time.Sleep(2 * time.Second) // want `the loop can go on after cancellation.*uninterruptible`
	}
	return errors.New("still dirty")
}
