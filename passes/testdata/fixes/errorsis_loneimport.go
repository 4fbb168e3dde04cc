package fixes

// The file's only import has no parentheses.

import "context"

func Expired(ctx context.Context) bool {
	return ping(ctx, nil) == context.DeadlineExceeded // want `timeouterr`
}
