package variants

import "context"

type Roster interface {
	Leave(ctx context.Context, member string) error
	Note(ctx context.Context, text string)
}

func LeaveQuietly(ctx context.Context, r Roster, member string) {
	if err := r.Leave(ctx, member); err != nil {
		println(err)
	}
}

func LeaveOnOwnTime(ctx context.Context, r Roster, member string) {
	if err := r.Leave(context.WithoutCancel(ctx), member); err != nil {
		println(err)
	}
}

func NoteFarewell(ctx context.Context, r Roster, member string) { r.Note(ctx, member) }

func LeavesThroughHelper(ctx context.Context, r Roster, member string) {
	<-ctx.Done()
	NoteFarewell(ctx, r, member)
	LeaveQuietly(ctx, r, member) // want `already ended.*expiredctx`
}

func LeavesThroughDetachingHelper(ctx context.Context, r Roster, member string) {
	<-ctx.Done()
	LeaveOnOwnTime(ctx, r, member)
}
