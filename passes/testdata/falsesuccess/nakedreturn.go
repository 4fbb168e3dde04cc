package falsesuccess

// The timer's case sets neither the result nor the error.

import (
	"log"
	"os"
	"time"
)

type Receipt struct{ Offset int64 }

func AwaitReceipt(stored <-chan Receipt, refused <-chan error) (r Receipt, err error) {
	select {
	case r = <-stored:
	case err = <-refused:
	case <-time.After(time.Second):
		log.Print("no receipt")
	}
	return // want `with an empty result.*falsesuccess`
}

func AwaitReceiptFixed(stored <-chan Receipt, refused <-chan error) (r Receipt, err error) {
	select {
	case r = <-stored:
	case err = <-refused:
	case <-time.After(time.Second):
		err = os.ErrDeadlineExceeded
	}
	return
}
