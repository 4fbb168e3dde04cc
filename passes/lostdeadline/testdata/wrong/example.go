package wrong

import (
	"context"
	"net/http"
	"time"
)

// Login fetches a token, and gives up after five seconds.
func Login(ctx context.Context, client *http.Client, url string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if err := ctx.Err(); err != nil {
		return "", err
	}
	return token(client, url)
}

func token(client *http.Client, url string) (string, error) {
	// The caller's deadline stops here.
	req, err := http.NewRequestWithContext(context.Background(), "POST", url, nil)
	if err != nil {
		return "", err
	}
	resp, err := client.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	return resp.Header.Get("Token"), nil
}
