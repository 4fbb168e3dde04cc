package lib

// Background sends the error of f when that returns.
func Background(to chan<- error, f func() error) {
	go func() { to <- f() }()
}
