package latewait

// The timer only warns that the wait is slow.

import (
	"log"
	"time"
)

func AwaitMount(mounted <-chan error) error {
	select {
	case err := <-mounted:
		return err
	case <-time.After(10 * time.Second):
		log.Print("mount is slow, still waiting")
	}
	return <-mounted
}
