package lib

import "golang.org/x/sync/singleflight"

type Flights[T any] struct{ group singleflight.Group }

func (f *Flights[T]) Do(key string, load func() (T, error)) (T, error) {
	v, err, _ := f.group.Do(key, func() (any, error) { return load() })
	result, _ := v.(T)
	return result, err
}
