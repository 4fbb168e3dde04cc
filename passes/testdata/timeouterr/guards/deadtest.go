package guards

// Every error has left before the test.

import (
	"context"
	"net/http"
)

func TestsErrorThatIsNil(req *http.Request, streamed <-chan error) error {
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if late := <-streamed; late != nil {
		if err == context.Canceled {
			return err
		}
		return late
	}
	return nil
}
