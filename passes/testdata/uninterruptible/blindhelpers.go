package uninterruptible

// A helper with no context makes the request or connection.

import (
	"context"
	"net"
	"net/http"
)

func tagsRequest(base string) (*http.Request, error) {
	return http.NewRequest(http.MethodGet, base+"/tags", nil) // want `is not given.*uninterruptible`
}

func ListTags(ctx context.Context, base string) (*http.Response, error) {
	req, err := tagsRequest(base)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req)
}

func ListTagsFixed(ctx context.Context, base string) (*http.Response, error) {
	req, err := tagsRequest(base)
	if err != nil {
		return nil, err
	}
	return http.DefaultClient.Do(req.WithContext(ctx))
}

func dialCollector(addr string) (net.Conn, error) {
	return net.Dial("tcp", addr) // want `is not given.*uninterruptible`
}

func ProbeCollector(ctx context.Context, addr string) error {
	conn, err := dialCollector(addr)
	if err != nil {
		return err
	}
	return conn.Close()
}

func ProbeCollectorFixed(ctx context.Context, addr string) error {
	conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
	if err != nil {
		return err
	}
	return conn.Close()
}
