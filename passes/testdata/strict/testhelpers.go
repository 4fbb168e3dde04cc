package strict

// A function that takes a test serves tests, though it is in no test file.

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

func ServesFixture(t testing.TB, handler http.Handler, get func(string) error) error {
	server := httptest.NewServer(handler)
	defer server.Close()
	done := make(chan error)
	go func() { done <- get(server.URL) }() // want `its receiver has left.*stucksend`
	select {
	case err := <-done:
		return err
	case <-time.After(time.Second):
		return errors.New("slow")
	}
}

func AssertsInCleanup(t *testing.T, remove func(context.Context) error) {
	t.Cleanup(func() {
		require.NoError(t, remove(t.Context())) // want `already ended.*expiredctx`
	})
}

func SpinsInTest(t *testing.T, ticks <-chan int) {
	stop := make(chan struct{})
	time.AfterFunc(time.Second, func() { close(stop) })
	for {
		select {
		case <-stop: // want `comes straight back.*ignoreddone`
		case <-ticks:
			t.Log("tick")
		}
	}
}

func AbandonsInTest(t *testing.T, work func(context.Context) error) error {
	done := make(chan error, 1)
	go func() { done <- work(context.Background()) }() // want `never ends and goes on.*abandoned`
	select {
	case err := <-done:
		return err
	case <-t.Context().Done():
		return errors.New("slow")
	}
}

func JoinsLateInTest(t *testing.T, work func()) {
	done := make(chan struct{})
	go func() { defer close(done); work() }()
	select {
	case <-done:
	case <-time.After(time.Second):
		<-done // want `nothing has told the work.*latewait`
		t.Error("slow")
	}
}
