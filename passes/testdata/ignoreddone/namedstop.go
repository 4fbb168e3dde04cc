package ignoreddone

// A break that leaves only the select, on a channel that a getter or a caller gives.

type Tenancy interface {
	Done() <-chan struct{}
	Changed() <-chan struct{}
	Notices() <-chan string
	Renew()
}

func ReadNotices(t Tenancy, show func(string)) {
	for {
		select {
		case <-t.Done(): // want `spins.*ignoreddone`
			break
		case notice := <-t.Notices():
			show(notice)
		}
	}
}

func ReadNoticesFixed(t Tenancy, show func(string)) {
	for {
		select {
		case <-t.Done():
			return
		case notice := <-t.Notices():
			show(notice)
		}
	}
}

func ReadNoticesUntil(quit <-chan struct{}, notices <-chan string, show func(string)) {
	for {
		select {
		case <-quit: // want `spins.*ignoreddone`
			break
		case notice := <-notices:
			show(notice)
		}
	}
}

func RedrawsOnChange(t Tenancy, redraw func()) {
	for {
		select {
		case <-t.Changed():
			break
		case <-t.Notices():
		}
		redraw()
	}
}

func RenewsWhenDone(t Tenancy) {
	for {
		t.Renew()
		select {
		case <-t.Done():
			break
		case <-t.Notices():
		}
	}
}

func TakesNextWhenDone(next func() Tenancy) {
	for {
		t := next()
		select {
		case <-t.Done():
			break
		case <-t.Notices():
		}
	}
}

func PollsUntil(c chan bool, work func()) {
	for {
		select {
		case <-c: // want `comes.*back here.*ignoreddone`
			break
		default:
		}
		work()
	}
}

func FlushesOnEitherSignal(quit, other <-chan struct{}, flush func()) {
	for {
		select {
		case <-quit:
			break
		case <-other:
		}
		flush()
	}
}
