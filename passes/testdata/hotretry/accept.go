package hotretry

// A listener fails at once while the process has no file descriptor to spare.

import (
	"errors"
	"log"
	"net"
	"strings"
	"syscall"
	"time"
)

func AcceptAtOnce(l net.Listener, serve func(net.Conn)) {
	for {
		conn, err := l.Accept() // want `called again at once.*hotretry`
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			log.Print(err)
			continue
		}
		go serve(conn)
	}
}

func AcceptAfterPause(l net.Listener, serve func(net.Conn)) {
	for {
		conn, err := l.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			time.Sleep(50 * time.Millisecond)
			continue
		}
		go serve(conn)
	}
}

func AcceptInTurns(l *net.TCPListener, serve func(net.Conn)) error {
	for {
		l.SetDeadline(time.Now().Add(time.Second))
		conn, err := l.Accept()
		if late, ok := err.(net.Error); ok && late.Timeout() {
			continue
		}
		if err != nil {
			return err
		}
		go serve(conn)
	}
}

func AcceptPausingWhenShort(l net.Listener, serve func(net.Conn)) {
	for {
		conn, err := l.Accept()
		if err != nil {
			if errors.Is(err, syscall.EMFILE) {
				time.Sleep(time.Second)
			}
			continue
		}
		go serve(conn)
	}
}

func AcceptPastRejection(l net.Listener, serve func(net.Conn)) {
	for {
		conn, err := l.Accept()
		if err != nil {
			if strings.Contains(err.Error(), "bad preamble") {
				continue
			}
			return
		}
		go serve(conn)
	}
}

func AcceptPastAbort(l net.Listener, serve func(net.Conn)) {
	for {
		conn, err := l.Accept()
		if err != nil {
			if errors.Is(err, syscall.ECONNABORTED) {
				continue
			}
			return
		}
		go serve(conn)
	}
}

func AcceptPastShortage(l net.Listener, serve func(net.Conn)) {
	for {
		conn, err := l.Accept() // want `called again at once.*hotretry`
		if err != nil {
			if errors.Is(err, syscall.EMFILE) {
				continue
			}
			return
		}
		go serve(conn)
	}
}

func AcceptUntilClosed(l net.Listener, serve func(net.Conn)) {
	for {
		conn, err := l.Accept() // want `called again at once.*hotretry`
		if err != nil {
			if !strings.Contains(err.Error(), "closed") {
				continue
			}
			return
		}
		go serve(conn)
	}
}

func AcceptAndCrash(l net.Listener, serve func(net.Conn)) {
	for {
		conn, err := l.Accept()
		if err != nil {
			log.Print(err)
		}
		go serve(conn)
	}
}
