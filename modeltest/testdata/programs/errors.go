package programs

import (
	"context"

	pkgerrors "github.com/pkg/errors"
	"golang.org/x/xerrors"
)

func WrappedByPkgErrors(ctx context.Context) bool {
	switch pkgerrors.Wrap(ctx.Err(), "loading") {
	case context.Canceled: // want `wrapped.*timeouterr`
		return true
	}
	return false
}

func UnwrappedByPkgErrors(ctx context.Context) bool {
	return pkgerrors.Is(pkgerrors.WithStack(ctx.Err()), context.Canceled)
}

func FlattenedByXerrors(ctx context.Context) bool {
	return xerrors.Is(xerrors.Errorf("loading: %v", ctx.Err()), context.Canceled) // want `flattened.*timeouterr`
}

func WrappedByXerrors(ctx context.Context) bool {
	return xerrors.Is(xerrors.Errorf("loading: %w", ctx.Err()), context.Canceled)
}
