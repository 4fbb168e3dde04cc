package nodeadline_test

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/cancellint/cancellint/passes/internal/trial"
	"github.com/cancellint/cancellint/passes/nodeadline/testdata/right"
	"github.com/cancellint/cancellint/passes/nodeadline/testdata/wrong"
)

func TestExamplesAreProven(t *testing.T) {
	trial.Prove(t,
		stallInHeader(wrong.Serve), stallInHeader(right.Serve),
		"the connection is open for 1h0m0s", "the connection is open for 10s",
	)
}

func stallInHeader(serve func(net.Listener, http.Handler) error) trial.Trial {
	return func(t *testing.T) string {
		listener, client := trial.Listen(t)
		go serve(listener, http.NotFoundHandler())
		start := time.Now()
		client.SetDeadline(start.Add(time.Hour))
		io.WriteString(client, "GET / HTTP/1.1\r\n")
		io.Copy(io.Discard, client)
		return fmt.Sprint("the connection is open for ", time.Since(start))
	}
}
