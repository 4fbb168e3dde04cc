package guards

import (
	"crypto/tls"
	"io"
	"net"
)

func DialsFirstThatAnswers(in net.Conn, next func() (string, bool)) {
	var out net.Conn
	for {
		addr, ok := next()
		if !ok {
			break
		}
		var err error
		if out, err = net.Dial("tcp", addr); err == nil {
			break
		}
	}
	if out == nil {
		return
	}
	go func() {
		io.Copy(out, in)
		out.Close()
	}()
}

func ClosesThroughWrapper(l net.Listener, config *tls.Config) {
	for {
		raw, err := l.Accept()
		if err != nil {
			return
		}
		go func() {
			secure := tls.Server(raw, config)
			if err := secure.Handshake(); err != nil {
				secure.Close()
				return
			}
			defer raw.Close()
			io.Copy(io.Discard, secure)
		}()
	}
}
