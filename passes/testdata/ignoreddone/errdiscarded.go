package ignoreddone

// A checkpoint calls Err and drops the answer.

import "context"

func Resize(ctx context.Context, images []string, scale func(string)) error {
	for _, img := range images {
		ctx.Err() // want `thrown away.*ignoreddone`
		scale(img)
	}
	return nil
}

func ResizeFixed(ctx context.Context, images []string, scale func(string)) error {
	for _, img := range images {
		if err := ctx.Err(); err != nil {
			return err
		}
		scale(img)
	}
	return nil
}
