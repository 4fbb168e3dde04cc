package latewait

import (
	"context"
	"net/http"
	"sync"
)

// A channel that serves as a mutex is owed its token only by a holder.

type Modem struct {
	mu   sync.Mutex
	line chan struct{}
}

func (m *Modem) Plug() {
	go func() {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.line <- struct{}{}
	}()
}

func (m *Modem) Dial(dial func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	<-m.line
	dial()
	m.line <- struct{}{}
}

type Fax struct {
	mu    sync.Mutex
	line  chan struct{}
	pages int
}

func (f *Fax) Receive() {
	go func() {
		<-f.line
		f.mu.Lock()
		f.pages++
		f.mu.Unlock()
		f.line <- struct{}{}
	}()
}

func (f *Fax) Dial(dial func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	<-f.line // want `holds f.mu.*latewait`
	dial()
	f.line <- struct{}{}
}

// Whatever runs a hook can limit it, unless the hook drops the context that it is given for that.

type ExitHooks interface {
	Add(func())
	AddLimited(func(context.Context) error)
}

func StopsInPlainHook(hooks ExitHooks, server *http.Server) {
	hooks.Add(func() { _ = server.Shutdown(context.Background()) })
}

func StopsInLimitedHook(hooks ExitHooks, server *http.Server) {
	hooks.AddLimited(func(context.Context) error {
		return server.Shutdown(context.Background()) // want `has no limit.*latewait`
	})
}
