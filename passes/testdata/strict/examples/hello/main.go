// Command hello only shows how to use a library.
package main

import (
	"context"
	"log"
	"net/http"
)

func drain(ctx context.Context, jobs chan int) {
	for {
		select {
		case <-ctx.Done(): // want `^note: .*ignoreddone`
		case job := <-jobs:
			log.Print(job)
		}
	}
}

func main() {
	http.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) { drain(r.Context(), make(chan int)) })
	log.Fatal(http.ListenAndServe(":8080", nil)) // want `^note: .*nodeadline`
}
