package variants

import "context"

// A constructor starts its workers in a counted loop.

type Crew struct{ dismiss context.CancelFunc }

func hireCrew(size int, work func(context.Context)) *Crew {
	ctx, dismiss := context.WithCancel(context.Background())
	for i := 0; i < size; i++ {
		go func() { work(ctx) }()
	}
	return &Crew{dismiss}
}

func (c *Crew) Close() { c.dismiss() }

func DropsCrewOnFailure(size int, work func(context.Context), announce func() error) (*Crew, error) {
	crew := hireCrew(size, work)
	if err := announce(); err != nil {
		return nil, err // want `not cancelled on this path.*uncancelled`
	}
	return crew, nil
}

func ClosesCrewOnFailure(size int, work func(context.Context), announce func() error) (*Crew, error) {
	crew := hireCrew(size, work)
	if err := announce(); err != nil {
		crew.Close()
		return nil, err
	}
	return crew, nil
}

func HiresCrewLast(size int, work func(context.Context), announce func() error) (*Crew, error) {
	if err := announce(); err != nil {
		return nil, err
	}
	return hireCrew(size, work), nil
}

func ClosesCrewUnlessKept(size int, work func(context.Context), announce func() error) (_ *Crew, err error) {
	crew := hireCrew(size, work)
	defer func() {
		if err != nil {
			crew.Close()
		}
	}()
	if err := announce(); err != nil {
		return nil, err
	}
	return crew, nil
}
