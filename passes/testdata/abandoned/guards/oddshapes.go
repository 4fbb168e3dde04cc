package guards

// Valid programs at the edge of what the rules expect. None may crash one.

import (
	"context"
	"io/fs"
	"iter"
	"path/filepath"
	"sync"
)

func WalksWithSilentHelper(ctx context.Context, root string, out chan<- string) error {
	emit := func(path string) {
		select {
		case out <- path:
		case <-ctx.Done():
		}
	}
	return filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			register(emit)
		}
		return ctx.Err()
	})
}

var register func(func(string))

func Audit(check func() error, fields ...any) {
	if err := check(); err != nil {
		println(err, fields)
	}
}

func AuditsContextAmongFields(ctx context.Context, check func() error) {
	<-ctx.Done()
	Audit(check, "id", ctx)
}

type Mill struct {
	sacks  chan iter.Seq[func()]
	ground sync.WaitGroup
}

func (m *Mill) Grind() {
	for sack := range m.sacks {
		for grain := range sack {
			defer grain()
		}
		m.ground.Done()
	}
}

func (m *Mill) Bring(sack iter.Seq[func()]) {
	m.ground.Add(1)
	m.sacks <- sack
}
