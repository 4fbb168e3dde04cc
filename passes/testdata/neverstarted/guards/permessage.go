package guards

import "sync"

func CountsMessagesOfSessions(next func() (session int, ok bool), play func(int)) {
	var unplayed sync.WaitGroup
	sessions := map[int]chan int{}
	for {
		session, ok := next()
		if !ok {
			break
		}
		unplayed.Add(1)
		if _, open := sessions[session]; !open {
			sessions[session] = make(chan int)
			go func(in <-chan int) {
				for message := range in {
					func() {
						defer unplayed.Done()
						play(message)
					}()
				}
			}(sessions[session])
		}
		sessions[session] <- session
	}
	unplayed.Wait()
}
func OneFlagDecidesSlotAndTask(slots chan struct{}, urgent, wanted func() bool, refresh, shed func()) {
	start := urgent() || wanted()
	if start && slots != nil {
		select {
		case slots <- struct{}{}:
		default:
			start = false
			shed()
		}
	}
	if start {
		go func() {
			defer func() { <-slots }()
			refresh()
		}()
	}
}
