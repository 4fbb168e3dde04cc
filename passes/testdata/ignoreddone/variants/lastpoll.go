package variants

import "context"

func CountKnown(ctx context.Context, keys map[string]int, has func(int) (bool, error)) (known int, _ error) {
	for _, key := range keys {
		ok, err := has(key)
		if err != nil {
			return 0, err
		}
		if ok {
			known++
		}
		select {
		case <-ctx.Done(): // want `goes on into the work.*ignoreddone`
		default:
		}
	}
	return known, nil
}

type Cursor interface {
	Valid() bool
	Next()
	Key() string
}

func ListKeys(ctx context.Context, c Cursor) (keys []string) {
	for ; c.Valid(); c.Next() {
		keys = append(keys, c.Key())
		select {
		case <-ctx.Done(): // want `goes on.*ignoreddone`
		default:
		}
	}
	return keys
}
