package clients

// A timeout counts only for the client that has it.

import (
	"context"
	"net"
	"net/http"
	"time"
)

var (
	hasty   = &http.Client{Timeout: time.Second}
	byValue = http.Client{Timeout: time.Second}
	patient = &http.Client{}
	endless = &http.Client{Timeout: 48 * time.Hour}
)

func HeadsWithEach(ctx context.Context, url string) {
	hasty.Head(url)
	byValue.Head(url)
	patient.Head(url) // want `not given ctx.*uninterruptible`
	endless.Head(url) // want `not given ctx.*uninterruptible`
}

type Gateway struct {
	given, tuned, bare *http.Client
	inline             http.Client
	dialer, bareDialer net.Dialer
}

func newGateway(given *http.Client, limit time.Duration) *Gateway {
	g := &Gateway{given: given, tuned: new(http.Client), bare: new(http.Client), inline: http.Client{Timeout: limit}}
	g.tuned.Timeout = limit
	g.dialer.Timeout = limit
	return g
}

func NewGateway() *Gateway { return newGateway(&http.Client{Timeout: time.Second}, time.Second) }

func (g *Gateway) ReachesWithEach(ctx context.Context, url, addr string) {
	g.given.Head(url)
	g.tuned.Head(url)
	g.inline.Head(url)
	g.bare.Head(url) // want `not given ctx.*uninterruptible`
	g.dialer.Dial("tcp", addr)
	g.bareDialer.Dial("tcp", addr) // want `not given ctx.*uninterruptible`
}

func headWith(ctx context.Context, client *http.Client, url string) { client.Head(url) }

func HeadsTwice(ctx context.Context, first, second string) {
	headWith(ctx, hasty, first)
	headWith(ctx, hasty, second)
}

func ZeroIsNoTimeout(ctx context.Context, url string) (*http.Response, error) {
	client := &http.Client{Timeout: 0}
	return client.Head(url) // want `not given ctx.*uninterruptible`
}
