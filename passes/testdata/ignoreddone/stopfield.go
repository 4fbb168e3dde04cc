package ignoreddone

// A stop channel that is only ever closed has a log-only case.

import (
	"log"
	"time"
)

type Beacon struct{ quit chan struct{} }

func NewBeacon() *Beacon { return &Beacon{make(chan struct{})} }

func (b *Beacon) Stop() { close(b.quit) }

func (b *Beacon) Run(tick <-chan time.Time) {
	for {
		select {
		case <-tick:
			log.Print("alive")
		case <-b.quit: // want `spins.*ignoreddone`
			log.Print("stopping")
		}
	}
}

type BeaconFixed struct{ quit chan struct{} }

func NewBeaconFixed() *BeaconFixed { return &BeaconFixed{make(chan struct{})} }

func (b *BeaconFixed) Stop() { close(b.quit) }

func (b *BeaconFixed) Run(tick <-chan time.Time) {
	for {
		select {
		case <-tick:
			log.Print("alive")
		case <-b.quit:
			log.Print("stopping")
			return
		}
	}
}
