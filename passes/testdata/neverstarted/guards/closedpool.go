package guards

// A closed pool gives nil, which need not go back.
func FillsFromOpenPool(free chan *[64]byte, fill func(*[64]byte)) {
	buf := <-free
	if buf == nil {
		return
	}
	go func() {
		fill(buf)
		free <- buf
	}()
}
