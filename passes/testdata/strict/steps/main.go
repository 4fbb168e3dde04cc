package main

// The process ends soon after a step of main returns.

import (
	"errors"
	"log"
	"os"
	"time"
)

func main() {
	if err := run(os.Stdout.Sync); err != nil {
		log.Fatal(err)
	}
}

func run(work func() error) error {
	done := make(chan error)
	go func() { done <- work() }() // want `its receiver has left.*stucksend`
	select {
	case err := <-done:
		return err
	case <-time.After(time.Minute):
		return errors.New("slow")
	}
}
