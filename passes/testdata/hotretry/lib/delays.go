package lib

import "time"

type Delays struct{ last time.Duration }

func (d *Delays) Next() time.Duration {
	d.last = min(2*d.last+time.Millisecond, time.Second)
	return d.last
}
