package lib

import "context"

type Service struct{ ended chan struct{} }

func Start(serve func() error) *Service {
	s := &Service{ended: make(chan struct{})}
	go func() {
		if serve() != nil {
			return
		}
		close(s.ended)
	}()
	return s
}

func (s *Service) Ended() <-chan struct{} { return s.ended }

func (s *Service) Stop() { s.join() }

func (s *Service) join() { <-s.ended }

type Querier interface {
	Query(ctx context.Context) (string, error)
}

// Ask leaves when ctx ends, and so does the query.
func Ask(ctx context.Context, q Querier) (string, error) {
	answers := make(chan string, 1)
	go func() {
		answer, _ := q.Query(ctx)
		answers <- answer
	}()
	select {
	case answer := <-answers:
		return answer, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

type Breaker struct{ tripped chan struct{} }

func (b *Breaker) Trip() { close(b.tripped) }

func (b *Breaker) Take(items <-chan string) (string, bool) {
	select {
	case item := <-items:
		return item, true
	case <-b.tripped:
		return "", false
	}
}

type Screen struct {
	life    context.Context
	updates chan string
}

// Show drops the update once the screen is closed.
func (s *Screen) Show(update string) {
	select {
	case <-s.life.Done():
	case s.updates <- update:
	}
}
