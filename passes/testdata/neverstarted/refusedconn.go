package neverstarted

// Only the task closes the accepted connection.

import (
	"fmt"
	"net"

	"golang.org/x/sync/errgroup"
)

func AcceptAll(ln net.Listener, g *errgroup.Group) error {
	for {
		conn, err := ln.Accept()
		if err != nil {
			return err
		}
		g.TryGo(func() error { // want `is never closed.*neverstarted`
			defer conn.Close()
			_, err := fmt.Fprintln(conn, "hello")
			return err
		})
	}
}

func AcceptAllFixed(ln net.Listener, g *errgroup.Group) error {
	for {
		conn, err := ln.Accept()
		if err != nil {
			return err
		}
		if !g.TryGo(func() error { defer conn.Close(); _, err := fmt.Fprintln(conn, "hello"); return err }) {
			conn.Close()
		}
	}
}
