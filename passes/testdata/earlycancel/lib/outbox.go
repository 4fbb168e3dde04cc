package lib

// A queue of closures that run later.

import "errors"

type Outbox struct{ tasks []func() error }

func (o *Outbox) Add(task func() error) { o.tasks = append(o.tasks, task) }

// Flush runs every queued task.

func (o *Outbox) Flush() (err error) {
	for _, task := range o.tasks {
		err = errors.Join(err, task())
	}
	o.tasks = nil
	return err
}
