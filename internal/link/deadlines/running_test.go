package deadlines_test

import (
	"context"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/cancellint/cancellint/internal/link/deadlines"
	"github.com/cancellint/cancellint/internal/link/deadlines/testdata/stall"
)

func stallingRoutes(t *testing.T) []*deadlines.Entry {
	source, err := os.ReadFile("testdata/stall/stall.go")
	if err != nil {
		t.Fatal(err)
	}
	_, body, _ := strings.Cut(strings.ReplaceAll(string(source), "\r", ""), "\n)\n")
	entries := entriesOf(t, "-- stall --\n"+body)
	if want := strings.Count(body, "mux.Handle"); len(entries) != want {
		t.Fatalf("got %d entry points, want %d", len(entries), want)
	}
	return entries
}

// stallingPeer lets its requests go only when it is released.
func stallingPeer(released <-chan struct{}) http.Handler {
	return http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var late <-chan time.Time
		if r.URL.Path == "/late" {
			late = time.After(299 * time.Millisecond)
		}
		select {
		case <-late:
		case <-released:
		}
	})
}

// request starts a request, and gives how long it took.
func request(t *testing.T, url string) <-chan time.Duration {
	took := make(chan time.Duration, 1)
	go func() {
		began := time.Now()
		if resp, err := http.Get(url); err != nil {
			t.Error(err)
		} else {
			io.Copy(io.Discard, resp.Body)
			resp.Body.Close()
		}
		took <- time.Since(began)
	}()
	return took
}

// check compares a request with what is said of it. One that has no limit is given so much patience.
func check(t *testing.T, e *deadlines.Entry, took <-chan time.Duration, margin, patience time.Duration, release func()) {
	defer release()
	switch e.Worst.Certainty {
	case deadlines.Unknown:
		t.Error("its time is unknown")
	case deadlines.Bounded:
		patience = e.Worst.Known + margin
	}
	select {
	case d := <-took:
		if e.Worst.Certainty != deadlines.Bounded || d < e.Worst.Known*99/100 {
			t.Errorf("it took only %v, and is said to take %+v", d, e.Worst)
		}
	case <-time.After(patience):
		if e.Worst.Certainty == deadlines.Bounded {
			t.Errorf("it took longer than %v", e.Worst.Known)
		}
		release()
		<-took
	}
}

// With a fake clock the figure has to be exact.
func TestWorstByRunning(t *testing.T) {
	for _, e := range stallingRoutes(t) {
		t.Run(e.Name[1:], func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				released := make(chan struct{})
				hosts := map[string]pipes{"peer:80": make(pipes), "service:80": make(pipes)}
				for host, handler := range map[string]http.Handler{"peer:80": stallingPeer(released), "service:80": stall.Routes("http://peer")} {
					server := &http.Server{Handler: handler}
					go server.Serve(hosts[host])
					defer server.Close()
				}
				defer func(usual http.RoundTripper) { http.DefaultTransport = usual }(http.DefaultTransport)
				http.DefaultTransport = &http.Transport{
					DisableKeepAlives: true,
					DialContext:       func(_ context.Context, _, host string) (net.Conn, error) { return hosts[host].dial(), nil },
				}
				check(t, e, request(t, "http://service"+e.Name), time.Nanosecond, 24*time.Hour, sync.OnceFunc(func() { close(released) }))
				time.Sleep(time.Minute) // for what runs on in the background
			})
		})
	}
}

// On real sockets a request may end late on a busy machine, but never early.
func TestWorstOnLoopback(t *testing.T) {
	var all sync.WaitGroup
	defer all.Wait()
	for _, e := range stallingRoutes(t) {
		if e.Name == "/checked" {
			continue // its path depends on an answer that comes just in time
		}
		all.Go(func() {
			t.Run(e.Name[1:], func(t *testing.T) {
				released := make(chan struct{})
				peer := httptest.NewServer(stallingPeer(released))
				defer peer.Close()
				service := httptest.NewServer(stall.Routes(peer.URL))
				defer service.Close()
				check(t, e, request(t, service.URL+e.Name), time.Minute, 2*time.Second, sync.OnceFunc(func() { close(released) }))
			})
		})
	}
}

// pipes is a listener in memory, since a fake clock stands still while a goroutine waits for a socket.
type pipes chan net.Conn

func (p pipes) dial() net.Conn {
	near, far := net.Pipe()
	p <- far
	return near
}

func (p pipes) Accept() (net.Conn, error) {
	if conn, ok := <-p; ok {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error   { close(p); return nil }
func (p pipes) Addr() net.Addr { return &net.TCPAddr{} }
