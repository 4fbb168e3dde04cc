package main

// A function that main calls in a loop leaves a goroutine behind each time.

import (
	"errors"
	"log"
	"os"
	"time"
)

func main() {
	for {
		log.Print(attempt(os.Stdout.Sync))
	}
}

func attempt(work func() error) error {
	done := make(chan error)
	go func() { done <- work() }() // want `its receiver has left.*stucksend`
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		return errors.New("slow")
	}
}
