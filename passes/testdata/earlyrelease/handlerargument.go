package earlyrelease

// The handler with a timeout is an argument of the limit's middleware.

import (
	"net/http"
	"time"
)

func maxInFlight(next http.Handler, n int) http.Handler {
	slots := make(chan struct{}, n)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		slots <- struct{}{}
		defer func() { <-slots }() // want `while the work still runs.*earlyrelease`
		next.ServeHTTP(w, r)
	})
}

func LimitOutside(next http.Handler, n int) http.Handler {
	return maxInFlight(http.TimeoutHandler(next, time.Second, "timed out"), n)
}

func LimitOutsideFixed(next http.Handler, n int) http.Handler {
	return http.TimeoutHandler(maxInFlight(next, n), time.Second, "timed out")
}
