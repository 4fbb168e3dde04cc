package guards

// The timer is no deadline, or is not spent when it is read again.

import "time"

func TimerEmptiesThePendingSet(pending map[int]bool, acks <-chan int) {
	limit := time.After(time.Second)
	for len(pending) > 0 {
		select {
		case id := <-acks:
			delete(pending, id)
		case <-limit:
			for id := range pending {
				delete(pending, id)
			}
		}
	}
}

func UnknownTicksPace(ticks <-chan time.Time, in <-chan int, acks <-chan bool, flush func()) {
	for {
		select {
		case <-in:
		case <-ticks:
			flush()
			<-acks
		}
	}
}

func TimerPaces(in <-chan int, out chan<- int) {
	for sum := 0; ; {
		select {
		case v := <-in:
			sum += v
		case <-time.After(time.Second):
			out <- sum
		}
	}
}

func DrainedOnlyIfUnread(t *time.Timer, in <-chan int) {
	read := false
	select {
	case <-in:
	case <-t.C:
		read = true
	}
	if !t.Stop() && !read {
		<-t.C
	}
}

func ResetBeforeTheSecondWait(first, second <-chan int) {
	t := time.NewTimer(time.Second)
	select {
	case <-first:
	case <-t.C:
	}
	t.Reset(time.Second)
	select {
	case <-second:
	case <-t.C:
	}
}
