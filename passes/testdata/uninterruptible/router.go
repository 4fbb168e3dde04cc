package uninterruptible

// A router's context stands for its request.

import (
	"database/sql"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"
)

type Archive struct{ db *sql.DB }

func (a Archive) Purge(c *gin.Context) {
	if _, err := a.db.Begin(); err != nil { // want `a.db.Begin is not given c.Request.Context\(\).*uninterruptible`
		c.Status(http.StatusInternalServerError)
	}
}

func (a Archive) Await(c *gin.Context, purged chan int) {
	select {
	case status := <-purged:
		c.Status(status)
	case <-c.Done(): // want `nil by default.*uninterruptible`
	}
}

func (a Archive) Poll(c *gin.Context) {
	for {
		select {
		case <-time.After(time.Minute):
			c.Status(http.StatusProcessing)
		case <-c.Request.Context().Done():
			return
		}
	}
}
