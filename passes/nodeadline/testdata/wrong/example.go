package wrong

import (
	"net"
	"net/http"
)

// Serve answers the requests that come to l.
func Serve(l net.Listener, h http.Handler) error {
	// A client may take for ever to send its header.
	srv := &http.Server{Handler: h}
	return srv.Serve(l)
}
