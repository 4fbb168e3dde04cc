package guards

// The loop is no retry of the same input, or it pauses, or it gives up.

import (
	"database/sql"
	"net"
	"syscall"
	"time"
)

func Interrupted(fd int, buf []byte) (int, error) {
	for {
		if n, err := syscall.Read(fd, buf); err != syscall.EINTR {
			return n, err
		}
	}
}

func NewTaskEachPass(tasks <-chan string, db *sql.DB) {
	for {
		if _, err := db.Exec(<-tasks); err == nil {
			return
		}
	}
}

func DropsTheOldest(ring chan int, v int) {
	for {
		select {
		case ring <- v:
			return
		default:
			select {
			case <-ring:
			default:
			}
		}
	}
}

func TimerStartsAtZero(db *sql.DB) {
	t := time.NewTimer(0)
	for {
		<-t.C
		if db.Ping() == nil {
			return
		}
		t.Reset(time.Second)
	}
}

func UntilADeadline(db *sql.DB, deadline time.Time) (err error) {
	for time.Now().Before(deadline) {
		if err = db.Ping(); err == nil {
			break
		}
	}
	return err
}

func NextServerEachPass(next func() string) net.Conn {
	for {
		if conn, err := net.Dial("tcp", next()); err == nil {
			return conn
		}
	}
}
