package guards

// The function returns only once its object, which is a context itself, has ended.

import "context"

type Terminal struct {
	inner  context.Context
	cancel context.CancelFunc
	context.Context
}

func (t *Terminal) Done() <-chan struct{} { return t.inner.Done() }

func ServesUntilOwnEnd(parent context.Context, requests <-chan string, show func(string)) {
	ctx, cancel := context.WithCancel(parent)
	t := &Terminal{inner: ctx, cancel: cancel, Context: parent}
	for {
		select {
		case <-t.Done():
			return
		case request := <-requests:
			if request == "exit" {
				t.cancel()
			}
			show(request)
		}
	}
}
