package guards

import "time"

// The timer starts spent, and is armed by the first line of each batch.
func BatchesOnDemand(lines <-chan string, flush func([]string)) {
	timer := time.NewTimer(0)
	<-timer.C
	var batch []string
	for {
		select {
		case line := <-lines:
			if batch = append(batch, line); len(batch) == 1 {
				timer.Reset(time.Second)
			}
		case <-timer.C:
			flush(batch)
			batch = nil
		}
	}
}

func DrainsOnlyWhatIsThere(timer *time.Timer) {
	<-timer.C
	if !timer.Stop() && len(timer.C) > 0 {
		<-timer.C
	}
}
