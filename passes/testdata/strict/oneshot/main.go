package main

import (
	"context"
	"net/http"
	"os"
	"time"
)

// Who calls this, and with what context, is out of sight.
func serve(ctx context.Context, server *http.Server) error {
	<-ctx.Done()
	return server.Shutdown(ctx) // want `already ended.*expiredctx`
}

var commands = map[string]func(context.Context, *http.Server) error{"serve": serve}

// The overrun holds up only the end of the process.
func main() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Hour)
	defer cancel()
	for ctx.Err() == nil {
		if _, err := os.Stat(os.Args[2]); err == nil {
			break
		}
		time.Sleep(30 * time.Second) // want `pauses this loop.*uninterruptible`
	}
	commands[os.Args[1]](context.Background(), new(http.Server))
}
