package lib

// A home-made future whose Get has no bound.

type Future[T any] struct {
	done chan struct{}
	val  T
}

func Async[T any](f func() T) *Future[T] {
	fu := &Future[T]{done: make(chan struct{})}
	go func() { defer close(fu.done); fu.val = f() }()
	return fu
}

func (f *Future[T]) Ready() <-chan struct{} { return f.done }

func (f *Future[T]) Get() T { <-f.done; return f.val }
