package neverstarted

// The worker passes over a request that has expired, and does not answer it.

import (
	"errors"
	"time"
)

type signRequest struct {
	expires time.Time
	reply   chan error
}

type Signer struct{ requests chan signRequest }

func (s *Signer) Sign(expires time.Time) error {
	req := signRequest{expires, make(chan error, 1)}
	s.requests <- req
	return <-req.reply
}

func (s *Signer) Serve(sign func() error) {
	for req := range s.requests {
		if time.Now().After(req.expires) { // want `without answering.*neverstarted`
			continue
		}
		req.reply <- sign()
	}
}

type signRequestFixed struct {
	expires time.Time
	reply   chan error
}

type SignerFixed struct{ requests chan signRequestFixed }

func (s *SignerFixed) Sign(expires time.Time) error {
	req := signRequestFixed{expires, make(chan error, 1)}
	s.requests <- req
	return <-req.reply
}

func (s *SignerFixed) Serve(sign func() error) {
	for req := range s.requests {
		if time.Now().After(req.expires) {
			req.reply <- errors.New("expired")
			continue
		}
		req.reply <- sign()
	}
}
