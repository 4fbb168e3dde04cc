package main

import (
	"context"
	"fmt"
	"net/http"
	"time"
)

const attempts = 3

type gateway struct {
	url    string
	client *http.Client
}

func newGateway(url string) *gateway {
	return &gateway{url: url, client: &http.Client{Timeout: 10 * time.Second}}
}

func (g *gateway) charge(ctx context.Context) (err error) {
	for range attempts {
		if err = g.logIn(); err != nil {
			continue
		}
		if err = g.post(ctx, "/charges"); err == nil {
			break
		}
	}
	return err
}

// logIn has the bug: the request's limit does not reach it.
func (g *gateway) logIn() error {
	return g.post(context.Background(), "/sessions")
}

func (g *gateway) post(ctx context.Context, path string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, g.url+path, nil)
	if err != nil {
		return err
	}
	resp, err := g.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, resp.Status)
	}
	return nil
}
