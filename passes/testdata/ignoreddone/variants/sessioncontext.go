package variants

import "context"

type Subscriber interface {
	Context() context.Context
	Push(string)
}

func SpinsOnSubscribersContext(s Subscriber, news <-chan string) {
	for {
		select {
		case <-s.Context().Done(): // want `spins.*ignoreddone`
		case item := <-news:
			s.Push(item)
		}
	}
}

func LeavesOnSubscribersContext(s Subscriber, news <-chan string) {
	for {
		select {
		case <-s.Context().Done():
			return
		case item := <-news:
			s.Push(item)
		}
	}
}
