package guards

// Workers that are already running count each item off.

import "sync"

func CountsItemsNotWorkers(items []string, handle func(string)) {
	var wg sync.WaitGroup
	lanes := map[int]chan string{}
	for _, item := range items {
		wg.Add(1)
		if _, ok := lanes[len(item)]; !ok {
			lanes[len(item)] = make(chan string)
			go drainLane(lanes[len(item)], &wg, handle)
		}
		lanes[len(item)] <- item
	}
	wg.Wait()
}

func drainLane(lane chan string, wg *sync.WaitGroup, handle func(string)) {
	for item := range lane {
		handle(item)
		wg.Done()
	}
}
