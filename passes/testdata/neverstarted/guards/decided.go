package guards

import (
	"net"
	"sync"
)

// The task closes the connection unless the handler has kept it.
func ClosedUnlessKept(d *net.Dialer, addr string, handle func(net.Conn) (kept bool)) error {
	conn, err := d.Dial("tcp", addr)
	if err != nil {
		return err
	}
	go func() {
		if handle(conn) {
			return
		}
		conn.Close()
	}()
	return nil
}

type Dispatches struct{ open sync.Map }

// The worker removes the entries of whatever it takes from the queue.
func (t *Dispatches) Track(id int, finished <-chan int, check func() error) error {
	t.open.Store(id, true)
	if err := check(); err != nil {
		return err
	}
	go func() {
		id := <-finished
		t.open.Delete(id)
	}()
	return nil
}
