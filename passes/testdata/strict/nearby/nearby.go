// Package nearby has peers on this machine and calls that nothing waits for, beside others.
package nearby

import (
	"flag"
	"net/http"
	"time"
)

var (
	sidecar = flag.String("sidecar", "localhost:7070", "")
	public  = flag.String("public", ":80", "")
)

func Serve(app http.Handler) error {
	var admin string
	flag.StringVar(&admin, "admin", "127.0.0.1:7071", "")
	go http.ListenAndServe(admin, app)       // want `^note: .*nodeadline`
	go http.ListenAndServe(*sidecar, app)    // want `^note: .*nodeadline`
	return http.ListenAndServe(*public, app) // want `^warning: .*nodeadline`
}

func Watch(remote string) {
	for range time.Tick(time.Minute) {
		url := "http://" + *sidecar + "/state"
		http.Get(url)                     // want `^note: .*nodeadline`
		http.Get("http://localhost/ping") // want `^note: .*nodeadline`
		fetch(remote)
		go announce(remote)
	}
}

func fetch(url string) {
	http.Get(url) // want `^error: .*nodeadline`
}

func announce(url string) {
	http.Get(url) // want `^warning: .*nodeadline`
}
