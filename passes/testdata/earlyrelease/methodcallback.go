package earlyrelease

// The callback is a method value, which a timer can also run.

import (
	"time"

	"example.com/shapes/earlyrelease/lib"
)

type VirusScanner struct{ engines chan struct{} }

func (s *VirusScanner) free() { <-s.engines } // want `when a timer fires.*earlyrelease`

func (s *VirusScanner) Check(scan func()) *lib.Pending {
	s.engines <- struct{}{}
	p := lib.RunWithin(time.Minute, scan)
	p.Finally(s.free)
	return p
}

func (s *VirusScanner) CheckFixed(scan func()) *lib.Pending {
	s.engines <- struct{}{}
	return lib.RunWithin(time.Minute, func() { defer s.free(); scan() })
}
