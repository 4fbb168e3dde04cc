package guards

import "context"

type Lazy struct {
	loaded bool
	value  string
	err    error
}

func (l *Lazy) MarkedOnlyOnSuccess(ctx context.Context, load func(context.Context) (string, error)) (string, error) {
	if !l.loaded {
		value, err := load(ctx)
		l.value, l.err = value, err
		if err == nil {
			l.loaded = true
		}
	}
	return l.value, l.err
}
