package guards

import (
	"context"
	"net/http"
)

// A context that is made only to be done asks the callee not to wait.
func DoneOnPurpose(server *http.Server) error {
	now, cancel := context.WithCancel(context.Background())
	cancel()
	return server.Shutdown(now)
}
