package stillinuse

// A router's context stands for the response, and is used again for the next request.

import (
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
)

func LimitRoute(c *gin.Context) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		c.Next()
	}()
	select {
	case <-done:
	case <-time.After(time.Second):
		c.Status(http.StatusGatewayTimeout) // want `still holds its ResponseWriter.*stillinuse`
	}
}
