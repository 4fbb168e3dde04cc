//go:build gopls023

package main

import (
	"context"
	"errors"
	"log"
	"os"

	"golang.org/x/tools/gopls/internal/cmd"
	"golang.org/x/tools/gopls/internal/filecache"
	"golang.org/x/tools/gopls/internal/tool"
)

// start does what later releases have in cmd.Main.
func start() {
	// The cache is keyed by a hash of this executable, so open it before a rebuild can replace the file.
	if _, err := filecache.Get("nonesuch", [32]byte{}, filecache.Bytes); err != nil && !errors.Is(err, filecache.ErrNotFound) {
		log.Fatalf("gopls cannot open its cache: %v", err)
	}
	tool.Main(context.Background(), cmd.New(), os.Args[1:])
}
