package earlyrelease

// A TimeoutHandler returns while the handler inside it runs on.

import (
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

func Throttle(next http.Handler, sem *semaphore.Weighted) http.HandlerFunc {
	timed := http.TimeoutHandler(next, time.Second, "slow")
	return func(w http.ResponseWriter, r *http.Request) {
		if !sem.TryAcquire(1) {
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		defer sem.Release(1) // want `handler's timeout.*earlyrelease`
		timed.ServeHTTP(w, r)
	}
}

func ThrottleFixed(next http.Handler, sem *semaphore.Weighted) http.Handler {
	limited := func(w http.ResponseWriter, r *http.Request) {
		if !sem.TryAcquire(1) {
			w.WriteHeader(http.StatusTooManyRequests)
			return
		}
		defer sem.Release(1)
		next.ServeHTTP(w, r)
	}
	return http.TimeoutHandler(http.HandlerFunc(limited), time.Second, "slow")
}
