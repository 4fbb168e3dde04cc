package guards

// The queue refuses a request, and the reply still comes.

import (
	"errors"
	"log"
)

type syncRequest struct{ reply chan error }

type Syncer struct {
	requests chan syncRequest
	Flush    func() error
}

func (s *Syncer) Serve() {
	for request := range s.requests {
		request.reply <- s.Flush()
	}
}

func (s *Syncer) RefusalAnswersItself() error {
	request := syncRequest{make(chan error, 1)}
	select {
	case s.requests <- request:
	default:
		request.reply <- errors.New("busy")
	}
	return <-request.reply
}

func (s *Syncer) RefusalSendsAgain() error {
	request := syncRequest{make(chan error, 1)}
	select {
	case s.requests <- request:
	default:
		log.Print("the queue is full")
		s.requests <- request
	}
	return <-request.reply
}

func (s *Syncer) RefusalStartsAGoroutine() error {
	request := syncRequest{make(chan error, 1)}
	select {
	case s.requests <- request:
	default:
		go func() { request.reply <- s.Flush() }()
	}
	return <-request.reply
}

func (s *Syncer) RefusalHandsItOn(overflow func(chan<- error)) error {
	request := syncRequest{make(chan error, 1)}
	select {
	case s.requests <- request:
	default:
		overflow(request.reply)
	}
	return <-request.reply
}

func (s *Syncer) RefusalIsRemembered() error {
	request, queued := syncRequest{make(chan error, 1)}, false
	select {
	case s.requests <- request:
		queued = true
	default:
	}
	if !queued {
		return errors.New("busy")
	}
	return <-request.reply
}
