package hotretry

// A refusal makes the function call itself at once.

import (
	"net/http"
	"time"
)

func Resend(c *http.Client, req *http.Request) (*http.Response, error) {
	resp, err := c.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode == http.StatusTooManyRequests {
		resp.Body.Close()
		return Resend(c, req) // want `tried again at once.*hotretry`
	}
	return resp, nil
}

func ResendFixed(c *http.Client, req *http.Request) (*http.Response, error) {
	resp, err := c.Do(req)
	if err != nil {
		return nil, err
	}
	if resp.StatusCode == http.StatusTooManyRequests {
		resp.Body.Close()
		select {
		case <-time.After(2 * time.Second):
		case <-req.Context().Done():
			return nil, req.Context().Err()
		}
		return ResendFixed(c, req)
	}
	return resp, nil
}

func ResendCounted(c *http.Client, req *http.Request, left int) (*http.Response, error) {
	resp, err := c.Do(req)
	if err != nil && left > 0 {
		return ResendCounted(c, req, left-1)
	}
	return resp, err
}
