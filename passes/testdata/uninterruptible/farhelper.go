package uninterruptible

// A helper that takes no context makes a request, some calls below one that holds it.

import (
	"net/http"
	"time"
)

type rater interface{ rate(url string) error }

type webRater struct{}

func (webRater) rate(url string) error {
	resp, err := http.Head(url) // want `http.Head has no context and no timeout.*uninterruptible`
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

type limitedRater struct{}

func (limitedRater) rate(url string) error {
	resp, err := (&http.Client{Timeout: time.Second}).Head(url)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

var raters = []rater{webRater{}, limitedRater{}}

func rateAll(url string) {
	for _, r := range raters {
		r.rate(url)
	}
}

func ServeRating(w http.ResponseWriter, r *http.Request) { rateAll(r.URL.Path) }
