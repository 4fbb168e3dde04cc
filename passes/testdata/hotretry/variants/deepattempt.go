package variants

// The attempt lies deep in callees that do other work too.

import (
	"context"
	"net/http"
)

type Locator struct {
	url    string
	record func(context.Context) error
}

func (l *Locator) AsksUntilAnswered() {
	for l.round() != nil { // want `tried again at once.*hotretry`
	}
}

func (l *Locator) round() error {
	if err := l.ask(); err != nil {
		return err
	}
	return l.record(context.Background())
}

func (l *Locator) ask() error {
	resp, err := http.Get(l.url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
