package stucksend

// The channel is a field, and the waiter starts the goroutine that sends on it.

import (
	"errors"
	"time"
)

type Plugin struct{ loaded chan error }

func NewPlugin() *Plugin { return &Plugin{loaded: make(chan error)} }

func (p *Plugin) Start(load func() error) error {
	go func() { p.loaded <- load() }() // want `its receiver has left.*stucksend`
	select {
	case err := <-p.loaded:
		return err
	case <-time.After(time.Second):
		return errors.New("slow")
	}
}

type PluginFixed struct{ loaded chan error }

func NewPluginFixed() *PluginFixed { return &PluginFixed{loaded: make(chan error, 1)} }

func (p *PluginFixed) Start(load func() error) error {
	go func() { p.loaded <- load() }()
	select {
	case err := <-p.loaded:
		return err
	case <-time.After(time.Second):
		return errors.New("slow")
	}
}
