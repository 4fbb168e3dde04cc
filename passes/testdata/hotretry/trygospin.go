package hotretry

// A refused TryGo is repeated with no pause.

import (
	"log"

	"golang.org/x/sync/errgroup"
)

func Schedule(g *errgroup.Group, tasks []func() error) error {
	for _, task := range tasks {
		for !g.TryGo(task) { // want `tried again at once.*hotretry`
			log.Print("group is full")
		}
	}
	return g.Wait()
}

func ScheduleFixed(g *errgroup.Group, tasks []func() error) error {
	for _, task := range tasks {
		if !g.TryGo(task) {
			log.Print("group is full")
			g.Go(task)
		}
	}
	return g.Wait()
}
