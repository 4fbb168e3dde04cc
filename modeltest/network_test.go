package modeltest

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"golang.org/x/oauth2/clientcredentials"
	"golang.org/x/oauth2/jwt"

	"github.com/cancellint/cancellint/internal/engine/models"
)

func TestResponseBodyEndsWithItsContext(t *testing.T) {
	finish := make(chan struct{})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.(http.Flusher).Flush()
		<-finish
	}))
	defer server.Close()
	defer close(finish)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, server.URL, nil)
	check(t, err)
	resp, err := server.Client().Do(req)
	check(t, err)
	defer resp.Body.Close()

	cancel() //cancellint:ignore earlycancel the test is about what this does to the body
	_, err = io.ReadAll(resp.Body)
	expectBound(t, "net/http.Client.Do", err)
	_, err = server.Client().Do(req)
	expectFailure(t, "net/http.Client.Do", err, context.Canceled)
}

func TestTokenSourceKeepsItsContext(t *testing.T) {
	const name = "golang.org/x/oauth2/clientcredentials.Config.TokenSource"
	expectTraits(t, name, models.Renews)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		io.WriteString(w, `{"access_token": "already stale", "expires_in": -1}`)
	}))
	defer server.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	tokens := (&clientcredentials.Config{TokenURL: server.URL}).TokenSource(ctx)
	_, err := tokens.Token()
	check(t, err)

	cancel()
	_, err = tokens.Token()
	expectBound(t, name, err)
}

func TestRequestFailsWithTheCause(t *testing.T) {
	expectTraits(t, "net/http.Client.Do", models.GivesCause)
	ctx, cancel := context.WithCancelCause(t.Context())
	defer cancel(nil)
	cause := errors.New("no longer wanted")
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		cancel(cause)
		<-r.Context().Done()
	}))
	defer server.Close()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, server.URL, nil)
	check(t, err)
	if _, err := server.Client().Do(req); !errors.Is(err, cause) || errors.Is(err, ctx.Err()) {
		t.Errorf("Do returned %v, want the cause alone", err)
	}
}

func TestJWTSourceIgnoresTheEndOfItsContext(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		io.WriteString(w, `{"access_token": "granted"}`)
	}))
	defer server.Close()
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	check(t, err)
	config := jwt.Config{TokenURL: server.URL, PrivateKey: x509.MarshalPKCS1PrivateKey(key)}
	_, err = config.TokenSource(endedContext(t)).Token()
	expectBound(t, "golang.org/x/oauth2/jwt.Config.TokenSource", err)
}

func listen(t *testing.T) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener.Addr().String()
}

func TestConnectionOutlivesItsDial(t *testing.T) {
	const name = "net.Dialer.DialContext"
	var dialer net.Dialer
	address := listen(t)
	ctx, cancel := context.WithCancel(t.Context())
	conn, err := dialer.DialContext(ctx, "tcp", address)
	cancel()
	check(t, err)
	defer conn.Close()

	_, err = io.WriteString(conn, "hello")
	expectBound(t, name, err)
	_, err = dialer.DialContext(endedContext(t), "tcp", address)
	expectFailure(t, name, err, context.Canceled)
}

func TestSocketDeadlineIsNoContextError(t *testing.T) {
	conn, err := net.Dial("tcp", listen(t))
	check(t, err)
	defer conn.Close()
	check(t, conn.SetReadDeadline(time.Unix(1, 0)))
	_, err = conn.Read(make([]byte, 1))
	expectFailure(t, "net.Conn.Read", err, context.DeadlineExceeded)
}

func TestTLSDialCanFailWithTheBareError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	go func() {
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			conn.Read(make([]byte, 1)) // the handshake has begun
			cancel()
			io.Copy(io.Discard, conn)
		}
	}()
	_, err = new(tls.Dialer).DialContext(ctx, "tcp", listener.Addr().String())
	expectFailure(t, "crypto/tls.Dialer.DialContext", err, context.Canceled)
}
