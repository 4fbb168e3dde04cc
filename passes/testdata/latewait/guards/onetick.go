package guards

import (
	"errors"
	"time"
)

// The goroutines share a timer, and one tick is enough.

func FirstTimeoutEndsCollection(acks []chan struct{}) error {
	limit := time.After(time.Second)
	outcomes := make(chan error, len(acks))
	for _, ack := range acks {
		go func() {
			select {
			case <-ack:
				outcomes <- nil
			case <-limit:
				outcomes <- errors.New("no answer")
			}
		}()
	}
	for range acks {
		if err := <-outcomes; err != nil {
			return err
		}
	}
	return nil
}

func SharesTimerOneAtATime(acks []chan struct{}) bool {
	limit := time.After(time.Second)
	for _, ack := range acks {
		inTime := make(chan bool, 1)
		go func() {
			select {
			case <-ack:
				inTime <- true
			case <-limit:
				inTime <- false
			}
		}()
		if !<-inTime {
			return false
		}
	}
	return true
}
