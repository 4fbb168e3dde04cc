package guards

import "context"

func PausesAfterFirstTry(ctx context.Context, send func(context.Context) error, pause func(context.Context) error) error {
	for try := 0; ; try++ {
		if try > 0 {
			if err := pause(ctx); err != nil {
				return err
			}
		}
		if send(ctx) == nil {
			return nil
		}
	}
}
