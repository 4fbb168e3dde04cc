package variants

import "time"

func WorkerLeavesOnTimer(offers <-chan int) int {
	best := make(chan int, 1)
	go func() {
		select {
		case offer := <-offers:
			best <- offer
		case <-time.After(time.Second):
		}
	}()
	return <-best // want `without answering.*latewait`
}

func WorkerClosesOnTimer(offers <-chan int) int {
	best := make(chan int, 1)
	go func() {
		defer close(best)
		select {
		case offer := <-offers:
			best <- offer
		case <-time.After(time.Second):
		}
	}()
	return <-best
}
