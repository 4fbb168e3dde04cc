package guards

import (
	"context"
	"sync"
)

var (
	schemaOnce sync.Once
	schema     string
)

// A cancelled load panics, so no later caller is given its outcome.
func MustLoadSchema(ctx context.Context, load func(context.Context) (string, error)) string {
	schemaOnce.Do(func() {
		text, err := load(ctx)
		if err != nil {
			panic(err)
		}
		schema = text
	})
	return schema
}
