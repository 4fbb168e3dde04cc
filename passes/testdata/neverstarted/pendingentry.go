package neverstarted

// A refused refresh leaves its key marked as pending for ever.

import (
	"log"
	"sync"

	"example.com/shapes/neverstarted/lib"
)

type Refresher[K comparable] struct {
	Crew    *lib.Crew
	pending sync.Map
}

func (r *Refresher[K]) Refresh(key K, load func(K)) {
	if _, dup := r.pending.LoadOrStore(key, true); dup {
		return
	}
	task := func() { defer r.pending.Delete(key); load(key) }
	if !r.Crew.Offer(task) { // want `never removed.*neverstarted`
		log.Print("refresh skipped: ", key)
	}
}

type RefresherFixed[K comparable] struct {
	Crew    *lib.Crew
	pending sync.Map
}

func (r *RefresherFixed[K]) Refresh(key K, load func(K)) {
	if _, dup := r.pending.LoadOrStore(key, true); dup {
		return
	}
	task := func() { defer r.pending.Delete(key); load(key) }
	if !r.Crew.Offer(task) {
		r.pending.Delete(key)
	}
}
