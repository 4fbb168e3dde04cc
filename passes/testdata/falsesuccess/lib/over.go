package lib

import "context"

func IsOver(ctx context.Context) bool { return ctx.Err() != nil }
