package uncancelled

// A cancel is deferred once per message of a channel with no known end.

import "context"

func Consume(ctx context.Context, inbox <-chan string, handle func(context.Context, string)) {
	for msg := range inbox {
		each, cancel := context.WithCancelCause(ctx)
		defer cancel(nil) // want `pile up.*uncancelled`
		handle(each, msg)
	}
}

func ConsumeFixed(ctx context.Context, inbox <-chan string, handle func(context.Context, string)) {
	for msg := range inbox {
		func() {
			each, cancel := context.WithCancelCause(ctx)
			defer cancel(nil)
			handle(each, msg)
		}()
	}
}

// The loop that has no known end makes no contexts.
func ConsumeEach(ctx context.Context, topics []string, open func(context.Context, string) <-chan string, show func(string)) {
	for _, topic := range topics {
		each, cancel := context.WithCancel(ctx)
		defer cancel()
		for msg := range open(each, topic) {
			show(msg)
		}
	}
}
