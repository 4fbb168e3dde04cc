package variants

// The owner's hooks and signals do not excuse these.

import "sync"

type Audit interface{ Turned(away any) }

// No method lets the hook count the task off.
type Porch struct {
	inside sync.WaitGroup
	door   chan func()
	Audit  Audit
}

func (p *Porch) Admit(visit func()) {
	p.inside.Add(1)
	select { // want `never starts.*neverstarted`
	case p.door <- func() { defer p.inside.Done(); visit() }:
	default:
		p.Audit.Turned(p)
	}
}

// Close takes every slot, so it misses one that is lost at the stop.
type Kiln struct {
	shelves chan struct{}
	cold    chan struct{}
}

func (k *Kiln) Close() {
	close(k.cold)
	for range cap(k.shelves) {
		k.shelves <- struct{}{}
	}
}

func (k *Kiln) Fire(bake func()) {
	k.shelves <- struct{}{}
	select {
	case <-k.cold:
		return // want `never starts.*neverstarted`
	default:
	}
	go func() { defer func() { <-k.shelves }(); bake() }()
}

type Visitor struct{ left chan struct{} }

func (v *Visitor) Leave() { close(v.left) }

// The slots outlast the visitor.
func (k *Kiln) FireFor(v *Visitor, bake func()) {
	k.shelves <- struct{}{}
	select {
	case <-v.left:
		return // want `never starts.*neverstarted`
	default:
	}
	go func() { defer func() { <-k.shelves }(); bake() }()
}
