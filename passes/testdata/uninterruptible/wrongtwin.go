package uninterruptible

// The helper has a twin that takes a context.

import (
	"context"

	"example.com/shapes/uninterruptible/lib"
)

func FetchRemote(ctx context.Context) ([]byte, error) {
	return lib.Git("fetch") // want `is not given.*uninterruptible`
}

func FetchRemoteFixed(ctx context.Context) ([]byte, error) {
	return lib.GitContext(ctx, "fetch")
}
