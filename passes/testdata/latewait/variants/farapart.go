package variants

import "context"

// The expiry is in a callee, and the work is started by a third function.

type Scraper struct {
	pages chan string
	done  chan struct{}
}

func NewScraper(fetch func() (string, error)) *Scraper {
	s := &Scraper{pages: make(chan string, 1), done: make(chan struct{})}
	go func() {
		page, err := fetch()
		if err != nil {
			return
		}
		s.pages <- page
		close(s.done)
	}()
	return s
}

func (s *Scraper) firstPage(ctx context.Context) (string, error) {
	select {
	case page := <-s.pages:
		return page, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (s *Scraper) JoinsAfterCalleeGivesUp(ctx context.Context) (string, error) {
	page, err := s.firstPage(ctx)
	<-s.done // want `without answering.*latewait`
	return page, err
}
