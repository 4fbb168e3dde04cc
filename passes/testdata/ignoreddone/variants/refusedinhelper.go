package variants

import (
	"net/http"
	"sync/atomic"
)

var turnedAway atomic.Int64

func turnAway(w http.ResponseWriter) {
	turnedAway.Add(1)
	http.Error(w, "too late", http.StatusServiceUnavailable)
}

func RefusesAndRenders(w http.ResponseWriter, r *http.Request, render func(http.ResponseWriter) error) {
	if r.Context().Err() != nil { // want `goes on into the work.*ignoreddone`
		turnAway(w)
	}
	render(w)
}

func RefusesAndReturns(w http.ResponseWriter, r *http.Request, render func(http.ResponseWriter) error) {
	if r.Context().Err() != nil {
		turnAway(w)
		return
	}
	render(w)
}
