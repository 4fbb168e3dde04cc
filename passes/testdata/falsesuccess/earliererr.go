package falsesuccess

// The timer's case returns an error that was checked further up.

import (
	"os"
	"time"
)

func Obtain(order func() (<-chan []byte, error)) ([]byte, error) {
	issued, err := order()
	if err != nil {
		return nil, err
	}
	select {
	case cert := <-issued:
		return cert, nil
	case <-time.After(time.Minute):
		return nil, err // want `nil by now.*falsesuccess`
	}
}

func ObtainFixed(order func() (<-chan []byte, error)) ([]byte, error) {
	issued, err := order()
	if err != nil {
		return nil, err
	}
	select {
	case cert := <-issued:
		return cert, nil
	case <-time.After(time.Minute):
		return nil, os.ErrDeadlineExceeded
	}
}
