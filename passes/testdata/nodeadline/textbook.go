package nodeadline

// Nothing limits a call to, or from, another machine.

import (
	"context"
	"net/http"
	"time"
)

func Poll(url string, report func(error)) {
	for range time.Tick(time.Minute) {
		report(probe(url))
	}
}

func probe(url string) error {
	resp, err := http.Get(url) // want `nothing limits http.Get.*nodeadline`
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

type doer interface {
	Do(*http.Request) (*http.Response, error)
}

type Poller struct{ bare, limited doer }

func NewPoller() *Poller {
	limited := new(http.Client)
	limited.Timeout = time.Second
	return &Poller{bare: &http.Client{}, limited: limited}
}

func (p *Poller) Run(url string, given *http.Client) {
	for range time.Tick(time.Minute) {
		req, _ := http.NewRequestWithContext(context.Background(), "GET", url, nil)
		p.bare.Do(req) // want `nothing limits.*nodeadline`
		p.limited.Do(req)
		given.Do(req)
	}
}

func UntilStopped(ctx context.Context, url string) {
	for ctx.Err() == nil {
		req, _ := http.NewRequestWithContext(ctx, "GET", url, nil)
		http.DefaultClient.Do(req)
	}
}

func Once(url string) (*http.Response, error) { return http.Get(url) }

func Serve(addr string, h http.Handler) error {
	srv := http.Server{Addr: addr, Handler: h} // want `no limit on reading a request's header.*nodeadline`
	return srv.ListenAndServe()
}

func ServeLimited(addr string, h http.Handler) error {
	srv := &http.Server{Addr: addr, Handler: h}
	srv.ReadHeaderTimeout = time.Second
	return srv.ListenAndServe()
}

func NewServer(h http.Handler) *http.Server { return &http.Server{Handler: h} }

func Listen(addr string, h http.Handler) error {
	return http.ListenAndServe(addr, h) // want `http.ListenAndServe has no limit.*nodeadline`
}

func ListenLocally(h http.Handler) error { return http.ListenAndServe("localhost:6060", h) }

func ListenIfAsked(addr string, h http.Handler) {
	if addr != "" {
		go func() { http.ListenAndServe(addr, h) }()
	}
}

func ListenEitherWay(addr, cert, key string, h http.Handler) {
	if cert != "" {
		go http.ListenAndServeTLS(addr, cert, key, h) // want `nodeadline`
	} else {
		go http.ListenAndServe(addr, h) // want `nodeadline`
	}
}

func ListenAside(addr string, h http.Handler) {
	go func() { http.ListenAndServe(addr, h) }() // want `nodeadline`
}

func ServeWaived(addr string, h http.Handler) error {
	srv := http.Server{Addr: addr, Handler: h} // #nosec G112
	return srv.ListenAndServe()
}

func ListenWaived(addr string, h http.Handler) error {
	//nolint:errcheck,gosec
	return http.ListenAndServe(addr, h)
}
