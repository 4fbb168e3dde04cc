package neverstarted

// An executor refuses tasks once it is halted, which one that was only just made is not.

import "example.com/shapes/neverstarted/lib"

func BootReactor(tune func(*lib.Reactor), load func()) *lib.Reactor {
	r := lib.NewReactor(tune)
	r.Start()
	loaded := make(chan struct{})
	r.Post(func() { load(); close(loaded) })
	<-loaded
	return r
}

func BootSharedReactor(tune, publish func(*lib.Reactor), load func()) {
	r := lib.NewReactor(tune)
	r.Start()
	publish(r)
	loaded := make(chan struct{})
	r.Post(func() { load(); close(loaded) })
	<-loaded // want `may never start.*neverstarted`
}

func BootReactorUntilQuit(tune func(*lib.Reactor), quit <-chan struct{}, load func()) {
	r := lib.NewReactor(tune)
	r.Start()
	go func() {
		<-quit
		r.Halt()
	}()
	loaded := make(chan struct{})
	r.Post(func() { load(); close(loaded) })
	<-loaded // want `may never start.*neverstarted`
}

func ReloadReactor(r *lib.Reactor, load func()) {
	loaded := make(chan struct{})
	r.Post(func() { load(); close(loaded) })
	<-loaded // want `may never start.*neverstarted`
}

func BootHaltedReactor(tune func(*lib.Reactor), dry bool, load func()) {
	r := lib.NewReactor(tune)
	r.Start()
	if dry {
		r.Halt()
	}
	loaded := make(chan struct{})
	r.Post(func() { load(); close(loaded) })
	<-loaded // want `may never start.*neverstarted`
}
