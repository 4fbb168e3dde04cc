package guards

// A task that is refused is seen to in another way.

import (
	"errors"
	"net"
	"sync"

	"example.com/shapes/neverstarted/lib"
)

type Overflow interface{ Spill(*Tray) }

type Tray struct {
	sheets   sync.WaitGroup
	feed     chan func()
	Overflow Overflow
	OnFull   func(*Tray)
}

func (t *Tray) Discard() { t.sheets.Done() }

func (t *Tray) HookGetsTheOwner(print func()) {
	t.sheets.Add(1)
	select {
	case t.feed <- func() { defer t.sheets.Done(); print() }:
	default:
		t.Overflow.Spill(t)
	}
}

func (t *Tray) FuncGetsTheOwner(check func() error, print func()) {
	t.sheets.Add(1)
	if check() != nil {
		t.OnFull(t)
		return
	}
	go func() { defer t.Discard(); print() }()
}

func RunsRefusedTaskItself(crew *lib.Crew, sum func() int) int {
	total := make(chan int, 1)
	task := func() { total <- sum() }
	if !crew.Offer(task) {
		task()
	}
	return <-total
}

func CountsOffRefusedTaskItself(crew *lib.Crew, wg *sync.WaitGroup, job func()) {
	wg.Add(1)
	task := func() { defer wg.Done(); job() }
	if crew.Assign(task) != nil {
		task()
	}
}

// There is no connection where the error is of some type.
func SortsErrorsOfAccept(l net.Listener, greet func(net.Conn)) {
	for {
		conn, err := l.Accept() // want `called again at once.*hotretry`
		if slow, ok := err.(net.Error); ok && slow.Timeout() {
			continue
		}
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			continue
		}
		go func() { defer conn.Close(); greet(conn) }()
	}
}
