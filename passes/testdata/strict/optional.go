package strict

// The task is started only on a condition that the code has chosen.

import (
	"bytes"
	"log"
	"sync"
)

type Reporter struct {
	Sink *log.Logger
	Off  bool
	busy sync.WaitGroup
	free chan *bytes.Buffer
}

func (r *Reporter) OnlyWithSink(sink *log.Logger) {
	r.busy.Add(1)
	if sink != nil { // want `the task never starts.*neverstarted`
		go func() { defer r.busy.Done(); sink.Print("report") }()
	}
}

func (r *Reporter) UnlessOff(fill func(*bytes.Buffer)) {
	buf := <-r.free
	if r.Off {
		return // want `the task never starts.*neverstarted`
	}
	go func() { fill(buf); r.free <- buf }()
}
