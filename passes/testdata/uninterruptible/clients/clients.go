// Package clients has clients with and without a timeout.
package clients

import (
	"context"
	"net/http"
)

// The client comes from code that may well have given it a timeout.
type Catalog struct{ client *http.Client }

func NewCatalog(newClient func() *http.Client) *Catalog { return &Catalog{client: newClient()} }

func (c *Catalog) Get(ctx context.Context, url string) (*http.Response, error) {
	return c.client.Get(url)
}

type Mirror struct{ client *http.Client }

func NewMirror() *Mirror { return &Mirror{client: &http.Client{}} }

func (m *Mirror) Get(ctx context.Context, url string) (*http.Response, error) {
	return m.client.Get(url) // want `not given ctx.*uninterruptible`
}

func UsesTheDefault(ctx context.Context, url string) (*http.Response, error) {
	return http.DefaultClient.Get(url) // want `not given ctx.*uninterruptible`
}

// Replacing the default client in one place says little of it in another.
func ReplaceTheDefault(newClient func() *http.Client) { http.DefaultClient = newClient() }
