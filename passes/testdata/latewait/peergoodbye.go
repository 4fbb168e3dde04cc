package latewait

// Only the peer's answer to a goodbye ends the reader.

import (
	"bufio"
	"errors"
	"io"
	"log"
	"net"
	"time"
)

type BrokerLink struct {
	conn net.Conn
	gone chan struct{}
}

func OpenBrokerLink(conn net.Conn) *BrokerLink {
	l := &BrokerLink{conn: conn, gone: make(chan struct{})}
	go func() {
		defer close(l.gone)
		for lines := bufio.NewScanner(l.conn); lines.Scan() && lines.Text() != "BYE"; {
			log.Print(lines.Text())
		}
	}()
	return l
}

func (l *BrokerLink) Drain(drained <-chan struct{}) error {
	select {
	case <-drained:
		return nil
	case <-time.After(time.Second):
	}
	if _, err := io.WriteString(l.conn, "QUIT\n"); err != nil {
		return err
	}
	<-l.gone // want `depends on a peer.*latewait`
	return errors.New("not drained")
}

func (l *BrokerLink) DrainFixed(drained <-chan struct{}) error {
	select {
	case <-drained:
		return nil
	case <-time.After(time.Second):
	}
	l.conn.Close()
	<-l.gone
	return errors.New("not drained")
}
