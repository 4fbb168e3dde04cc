package variants

// The loop has a way out, but the test that follows the Done case does not lead to it.

import (
	"context"
	"log"
)

func OnlyChoosesWhatToLog(ctx context.Context, lines <-chan string, verbose func() bool) {
	for {
		select {
		case line, ok := <-lines:
			if !ok {
				return
			}
			log.Print(line)
		case <-ctx.Done(): // want `spins.*ignoreddone`
			if verbose() {
				log.Print("stopping")
			}
		}
	}
}
