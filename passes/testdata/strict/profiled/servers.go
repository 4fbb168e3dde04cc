// Package profiled has servers that are not for the world, beside one that is.
package profiled

import (
	"net"
	"net/http"
	"net/http/pprof"
)

func ByDefault(addr string) error {
	return http.ListenAndServe(addr, nil) // want `^note: .*nodeadline`
}

func ByRoutes(addr, public string, app http.Handler) error {
	debug, both := http.NewServeMux(), http.NewServeMux()
	debug.HandleFunc("/debug/pprof/", pprof.Index)
	both.HandleFunc("/debug/pprof/", pprof.Index)
	both.Handle("/", app)
	go http.ListenAndServe(public, both)               // want `^warning: .*nodeadline`
	server := &http.Server{Addr: addr, Handler: debug} // want `^note: .*nodeadline`
	return server.ListenAndServe()
}

func OnSocket(path string, app http.Handler) error {
	l, err := net.Listen("unix", path)
	if err != nil {
		return err
	}
	server := &http.Server{Handler: app} // want `^note: .*nodeadline`
	return server.Serve(l)
}

func WithNoHandler(addr string, app http.Handler) error {
	http.Handle("/", http.RedirectHandler("/debug/pprof/", http.StatusSeeOther))
	debug := &http.Server{Addr: addr} // want `^note: .*nodeadline`
	go debug.ListenAndServe()
	later := &http.Server{} // want `^warning: .*nodeadline`
	later.Handler = app
	return later.ListenAndServe()
}
