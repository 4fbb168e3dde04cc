package strict

// What is built on the context of a call that sets things up is meant to end with that context.

import "context"

type mailLine struct{ life context.Context }

func (l *mailLine) Post(send func(context.Context) error) error { return send(l.life) }

type Mailroom struct {
	Send func(context.Context) error
	line *mailLine
}

func (m *Mailroom) StartDeliveries(ctx context.Context) error {
	if m.line == nil {
		m.line = &mailLine{ctx} // want `^note.*kept here for later calls.*sharedcancel`
	}
	return m.line.Post(m.Send)
}

func (m *Mailroom) Deliver(ctx context.Context) error {
	if m.line == nil {
		m.line = &mailLine{ctx} // want `^warning.*kept here for later calls.*sharedcancel`
	}
	return m.line.Post(m.Send)
}

type Annex struct {
	life context.Context
	line *mailLine
}

func (a *Annex) Morning() *mailLine { return a.viaDesk(a.life) }
func (a *Annex) Evening() *mailLine { return a.viaDesk(a.life) }

func (a *Annex) viaDesk(ctx context.Context) *mailLine {
	if line := a.current(ctx); line != nil {
		return line
	}
	return a.current(ctx)
}

func (a *Annex) current(ctx context.Context) *mailLine {
	if a.line == nil {
		a.line = &mailLine{ctx} // want `^note.*kept here for later calls.*sharedcancel`
	}
	return a.line
}
