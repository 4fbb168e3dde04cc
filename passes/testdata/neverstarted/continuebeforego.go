package neverstarted

// A continue lies between Add and go.

import "sync"

func Greet(names []string, send func(string)) {
	var wg sync.WaitGroup
	wg.Add(len(names))
	for _, name := range names {
		if name == "" { // want `never reaches zero.*neverstarted`
			continue
		}
		go func() { defer wg.Done(); send(name) }()
	}
	wg.Wait()
}

func GreetFixed(names []string, send func(string)) {
	var wg sync.WaitGroup
	wg.Add(len(names))
	for _, name := range names {
		if name == "" {
			wg.Done()
			continue
		}
		go func() { defer wg.Done(); send(name) }()
	}
	wg.Wait()
}
