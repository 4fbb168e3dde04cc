package variants

import (
	"errors"
	"net/http"
)

var errBusy = errors.New("busy")

func post(url string) error {
	resp, err := http.Post(url, "", nil)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return errBusy
	}
	return nil
}

func OnASentinel(try func() error) error {
	for {
		if err := try(); err != errBusy { // want `tried again at once.*hotretry`
			return err
		}
	}
}

func ThroughAHelper(url string) {
	for post(url) != nil { // want `tried again at once.*hotretry`
	}
}
