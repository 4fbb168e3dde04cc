package ignoreddone

// A flag set in the Done case ends the loop.

import "context"

func Echo(ctx context.Context, in <-chan string, say func(string)) {
	for running := true; running; {
		select {
		case s := <-in:
			say(s)
		case <-ctx.Done():
			running = false
		}
	}
	say("bye")
}
