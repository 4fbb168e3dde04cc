package earlyrelease

// The slot is emptied straight after the launch in a loop.

import "sync"

func Crawl(pages []string, visit func(string)) {
	var wg sync.WaitGroup
	slots := make(chan struct{}, 8)
	for _, p := range pages {
		slots <- struct{}{}
		wg.Go(func() { visit(p) })
		<-slots // want `as soon as.*earlyrelease`
	}
	wg.Wait()
}

func CrawlFixed(pages []string, visit func(string)) {
	var wg sync.WaitGroup
	slots := make(chan struct{}, 8)
	for _, p := range pages {
		slots <- struct{}{}
		wg.Go(func() { defer func() { <-slots }(); visit(p) })
	}
	wg.Wait()
}
