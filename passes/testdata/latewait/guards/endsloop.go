package guards

import "time"

func TimeoutEndsCountedLoop(ballots <-chan bool, voters int) (ayes int) {
	closing := time.NewTimer(time.Second)
	defer closing.Stop()
	for i := 0; i < voters; {
		select {
		case aye := <-ballots:
			if i++; aye {
				ayes++
			}
		case <-closing.C:
			i = voters
		}
	}
	return ayes
}
