package uncancelled

// One method both drops entries and adds them, and the dropped ones run on.

import "context"

type Scrapers struct{ active map[string]context.CancelFunc }

func (s *Scrapers) Replace(old, addr string, scrape func(context.Context)) {
	delete(s.active, old) // want `uncancelled`
	ctx, cancel := context.WithCancel(context.Background())
	s.active[addr] = cancel
	go scrape(ctx)
}

func (s *Scrapers) Close() {
	for _, cancel := range s.active {
		cancel()
	}
}

type ScrapersFixed struct{ active map[string]context.CancelFunc }

func (s *ScrapersFixed) Replace(old, addr string, scrape func(context.Context)) {
	if stop, ok := s.active[old]; ok {
		stop()
		delete(s.active, old)
	}
	ctx, cancel := context.WithCancel(context.Background())
	s.active[addr] = cancel
	go scrape(ctx)
}

func (s *ScrapersFixed) Close() {
	for _, cancel := range s.active {
		cancel()
	}
}
