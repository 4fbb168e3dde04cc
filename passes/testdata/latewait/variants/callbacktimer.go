package variants

import "time"

// A timer that runs a function has no channel.

func DrainsCallbackTimer(warn func(), work func() error) error {
	slow := time.AfterFunc(time.Second, warn)
	err := work()
	if !slow.Stop() {
		<-slow.C // want `has no channel.*latewait`
	}
	return err
}

func DrainsOptionalCallbackTimer(limit time.Duration, warn func(), work func() error) error {
	var slow *time.Timer
	if limit > 0 {
		slow = time.AfterFunc(limit, warn)
	}
	err := work()
	if slow != nil && !slow.Stop() {
		<-slow.C // want `has no channel.*latewait`
	}
	return err
}

func OnlyStopsCallbackTimer(warn func(), work func() error) error {
	slow := time.AfterFunc(time.Second, warn)
	defer slow.Stop()
	return work()
}

func PollsCallbackTimer(warn func(), work func() error) error {
	slow := time.AfterFunc(time.Second, warn)
	err := work()
	if !slow.Stop() {
		select {
		case <-slow.C:
		default:
		}
	}
	return err
}

func stopEitherTimer(t *time.Timer) {
	if !t.Stop() && t.C != nil {
		<-t.C
	}
}

func DrainsOnlyTimerWithChannel(warn func(), work func() error) error {
	slow := time.AfterFunc(time.Second, warn)
	defer stopEitherTimer(slow)
	return work()
}

func ReplacesCallbackTimer(warn, work func()) {
	timer := time.AfterFunc(time.Second, warn)
	work()
	timer.Stop()
	timer = time.NewTimer(time.Second)
	<-timer.C
}

func ReturnsIfTimerHasNoChannel(warn, work func()) {
	slow := time.AfterFunc(time.Second, warn)
	work()
	if slow.Stop() || slow.C == nil {
		return
	}
	<-slow.C
}

type Tally struct{ flush *time.Timer }

func (t *Tally) Start(flush func()) { t.flush = time.AfterFunc(time.Minute, flush) }

func (t *Tally) Close() {
	if !t.flush.Stop() {
		<-t.flush.C // want `has no channel.*latewait`
	}
}

func GivesCallbackTimerAChannel(work func()) {
	ticks := make(chan time.Time, 1)
	timer := time.AfterFunc(time.Second, func() { ticks <- time.Now() })
	timer.C = ticks
	work()
	<-timer.C
}

type idleWatch struct {
	expiry  *time.Timer
	expired chan struct{}
}

// The timer is parked as soon as it is made, so Stop cannot be too late.
func NewIdleWatch(register func(*idleWatch)) *idleWatch {
	w := &idleWatch{expired: make(chan struct{})}
	register(w)
	w.expiry = time.AfterFunc(24*time.Hour, func() { close(w.expired) })
	if !w.expiry.Stop() {
		<-w.expiry.C
	}
	return w
}
