package guards

import (
	"net/http"
	"time"
)

func Throttle(failures []error) {
	if len(failures) > 3 {
		time.Sleep(time.Second)
	}
}

// Only the first few tries pass the throttle at once.
func RetriesThroughThrottle(url string) (*http.Response, []error) {
	var failures []error
	for {
		resp, err := http.Get(url)
		if err == nil {
			return resp, failures
		}
		failures = append(failures, err)
		Throttle(failures)
	}
}
