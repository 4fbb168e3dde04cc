package variants

// A private helper with no result and one call counts as its caller's own code.

import (
	"log"
	"time"
)

func TickHereAndDrainInAPart(acks <-chan struct{}) {
	limit := time.NewTimer(time.Second)
	select {
	case <-acks:
	case <-limit.C:
		log.Print("late")
	}
	discardTimer(limit)
}

func discardTimer(t *time.Timer) {
	if !t.Stop() {
		<-t.C // want `already fired.*latewait`
	}
}
