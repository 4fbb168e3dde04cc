package variants

import "context"

type Errand struct {
	Ctx  context.Context
	What string
}

// An item's context is its caller's, and not a service's own.
func RunsWithdrawnErrands(errands []Errand, run func(string) error) {
	for _, errand := range errands {
		select {
		case <-errand.Ctx.Done(): // want `goes on into the work.*ignoreddone`
			println("withdrawn")
		default:
		}
		run(errand.What)
	}
}
