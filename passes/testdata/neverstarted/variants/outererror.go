package variants

// The task tests an error that it shares with its starter.

import "sync"

func PreparesAll(peers []string, prepare func(string) error) (err error) {
	var wg sync.WaitGroup
	for _, peer := range peers {
		wg.Add(1)
		go func() {
			if err = prepare(peer); err != nil {
				return // want `before its cleanup.*neverstarted`
			}
			wg.Done()
		}()
	}
	wg.Wait()
	return err
}
