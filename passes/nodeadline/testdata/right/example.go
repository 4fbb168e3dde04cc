package right

import (
	"net"
	"net/http"
	"time"
)

// Serve answers the requests that come to l.
func Serve(l net.Listener, h http.Handler) error {
	srv := &http.Server{Handler: h, ReadHeaderTimeout: 10 * time.Second}
	return srv.Serve(l)
}
