package ignoreddone

// Each pass has its own context, so the Done case cannot spin.

import (
	"context"
	"log"
	"time"
)

func Listen(in <-chan string, say func(string)) {
	for {
		ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
		select {
		case s, ok := <-in:
			if !ok {
				cancel()
				return
			}
			say(s)
		case <-ctx.Done():
			log.Print("quiet minute")
		}
		cancel()
	}
}
