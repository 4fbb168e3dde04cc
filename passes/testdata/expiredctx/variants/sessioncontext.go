package variants

import (
	"context"
	"time"
)

// The Context method of an interface gives the same context each time.

type Visit interface {
	Context() context.Context
	NextContext() context.Context
}

func SignsOutUnderEndedVisit(v Visit, signOut func(context.Context) error) error {
	<-v.Context().Done()
	return signOut(v.Context()) // want `already ended.*expiredctx`
}

func SignsOutDetachedFromVisit(v Visit, signOut func(context.Context) error) error {
	<-v.Context().Done()
	ctx, cancel := context.WithTimeout(context.WithoutCancel(v.Context()), time.Second)
	defer cancel()
	return signOut(ctx)
}

func SignsOutUnderOtherVisit(v, admin Visit, signOut func(context.Context) error) error {
	<-v.Context().Done()
	return signOut(admin.Context())
}

func SignsOutUnderOtherMethod(v Visit, signOut func(context.Context) error) error {
	<-v.NextContext().Done()
	return signOut(v.NextContext())
}
