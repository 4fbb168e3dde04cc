package withheld

import "context"

// Leaving the loop would report success with names left over.
func SuccessAfterTheLoop(ctx context.Context, names []string, remove func(string) error) error {
	for _, name := range names {
		select {
		case <-ctx.Done(): // want `goes on into the work.*ignoreddone`
			break
		default:
		}
		if err := remove(name); err != nil {
			return err
		}
	}
	return nil
}
