package guards

import "context"

func TakesOnlyWhatIsThere(ctx context.Context, borrow func() (string, error), giveBack func(string)) (string, error) {
	lent, refused := make(chan string, 1), make(chan error, 1)
	go func() {
		book, err := borrow()
		if err != nil {
			refused <- err
			return
		}
		lent <- book
	}()
	select {
	case book := <-lent:
		return book, nil
	case err := <-refused:
		return "", err
	case <-ctx.Done():
		if len(lent) > 0 {
			giveBack(<-lent)
		}
		return "", ctx.Err()
	}
}
