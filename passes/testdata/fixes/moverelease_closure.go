package fixes

func DeferredClosure(slots chan struct{}, job func()) {
	slots <- struct{}{}
	defer func() { <-slots }() // want `as soon as.*earlyrelease`
	go func() {
		job()
	}()
}
