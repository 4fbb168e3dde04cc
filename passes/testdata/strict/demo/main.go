package main

import (
	"io"
	"log"
	"net/http"
	"os"
)

// The handler is written in main, but runs for every request.
func main() {
	upstream := os.Args[1]
	http.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		resp, err := http.Get(upstream) // want `not given.*uninterruptible`
		if err != nil {
			return
		}
		defer resp.Body.Close()
		io.Copy(w, resp.Body)
	})
	log.Fatal(http.ListenAndServe("localhost:8080", nil)) // want `note: .*nodeadline`
}
