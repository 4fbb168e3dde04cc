package guards

import "time"

type Snooze struct{ dismiss chan struct{} }

// The send dismisses the alarm from before, and takes no slot.
func (s *Snooze) Set(alarm <-chan time.Time, ring func()) {
	earlier, dismiss := s.dismiss, make(chan struct{}, 1)
	s.dismiss = dismiss
	if earlier != nil {
		earlier <- struct{}{}
	}
	if alarm == nil {
		return
	}
	go func() {
		select {
		case <-alarm:
			ring()
		case <-dismiss:
		}
	}()
}
