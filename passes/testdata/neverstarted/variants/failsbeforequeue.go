package variants

import (
	"encoding/json"
	"sync"
)

// A step fails between the claim and the send to the worker that would give it back.

type Outbox struct {
	unsent sync.WaitGroup
	queue  chan []byte
}

func (o *Outbox) Deliver(post func([]byte)) {
	for letter := range o.queue {
		post(letter)
		o.unsent.Done()
	}
}

func (o *Outbox) Flush() { o.unsent.Wait() }

func (o *Outbox) CountsThenEncodes(v any) error {
	o.unsent.Add(1)
	letter, err := json.Marshal(v)
	if err != nil {
		return err // want `never reaches zero.*neverstarted`
	}
	o.queue <- letter
	return nil
}

func (o *Outbox) EncodesThenCounts(v any) error {
	letter, err := json.Marshal(v)
	if err != nil {
		return err
	}
	o.unsent.Add(1)
	o.queue <- letter
	return nil
}

func (o *Outbox) UncountsOnFailure(v any) error {
	o.unsent.Add(1)
	letter, err := json.Marshal(v)
	if err != nil {
		o.unsent.Done()
		return err
	}
	o.queue <- letter
	return nil
}

func (o *Outbox) UncountsInDefer(v any) (err error) {
	o.unsent.Add(1)
	defer func() {
		if err != nil {
			o.unsent.Done()
		}
	}()
	letter, err := json.Marshal(v)
	if err != nil {
		return err
	}
	o.queue <- letter
	return nil
}

func (o *Outbox) QueuesNoticeOfFailure(v any) error {
	o.unsent.Add(1)
	letter, err := json.Marshal(v)
	if err != nil {
		o.queue <- []byte("null")
		return err
	}
	o.queue <- letter
	return nil
}
