package variants

import "net/http"

func TooManyRequests(url string) (*http.Response, error) {
	for {
		resp, err := http.Get(url) // want `tried again at once.*hotretry`
		if err != nil {
			return nil, err
		}
		if resp.StatusCode != http.StatusTooManyRequests {
			return resp, nil
		}
		resp.Body.Close()
	}
}

func FullChannel(out chan<- int, v int) {
	for {
		select { // want `tried again at once.*hotretry`
		case out <- v:
			return
		default:
		}
	}
}

func UnseenAttempt(try func() error) {
	for try() != nil { // want `tried again at once.*hotretry`
	}
}
