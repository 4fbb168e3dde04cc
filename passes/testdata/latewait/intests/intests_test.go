package intests

import "time"

// This hangs a test too, so it needs no -strict.
func drainsASpentTimer(t *time.Timer) {
	<-t.C
	if !t.Stop() {
		<-t.C // want `already fired.*latewait`
	}
}
