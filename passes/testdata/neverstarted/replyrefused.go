package neverstarted

// The caller waits for a reply from a task that a func field refused.

import "example.com/shapes/neverstarted/lib"

type Oracle struct{ launch func(func()) bool }

func NewOracle() *Oracle { return &Oracle{lib.NewCrew(4).Offer} }

func (o *Oracle) Ask(think func() string) (string, error) {
	reply := make(chan string, 1)
	o.launch(func() { reply <- think() })
	return <-reply, nil // want `may never start.*neverstarted`
}

type OracleFixed struct{ launch func(func()) bool }

func NewOracleFixed() *OracleFixed { return &OracleFixed{lib.NewCrew(4).Offer} }

func (o *OracleFixed) Ask(think func() string) (string, error) {
	reply := make(chan string, 1)
	if !o.launch(func() { reply <- think() }) {
		return "", lib.ErrBusy
	}
	return <-reply, nil
}
