package abandoned

// The first answer wins, and the other attempts are not told.

import "context"

type Mirror interface {
	Lookup(ctx context.Context, key string) (string, error)
}

func Fastest(ctx context.Context, mirrors []Mirror, key string) string {
	answers := make(chan string, len(mirrors))
	for _, m := range mirrors {
		go func() {
			answer, _ := m.Lookup(ctx, key) // want `the other attempts run on under ctx.*abandoned`
			answers <- answer
		}()
	}
	return <-answers
}

func FastestThenCancel(ctx context.Context, mirrors []Mirror, key string) string {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := make(chan string, len(mirrors))
	for _, m := range mirrors {
		go func() {
			answer, _ := m.Lookup(ctx, key)
			answers <- answer
		}()
	}
	return <-answers
}

func Majority(ctx context.Context, mirrors []Mirror, key string) (string, bool) {
	answers := make(chan string, len(mirrors))
	for _, m := range mirrors {
		go func() {
			answer, _ := m.Lookup(ctx, key) // want `the other attempts run on under ctx.*abandoned`
			answers <- answer
		}()
	}
	votes := map[string]int{}
	for range mirrors {
		answer := <-answers
		if votes[answer]++; votes[answer] > len(mirrors)/2 {
			return answer, true
		}
	}
	return "", false
}

func EveryAnswer(ctx context.Context, mirrors []Mirror, key string) (all []string) {
	answers := make(chan string, len(mirrors))
	for _, m := range mirrors {
		go func() {
			answer, _ := m.Lookup(ctx, key)
			answers <- answer
		}()
	}
	for range mirrors {
		all = append(all, <-answers)
	}
	return all
}

func BothAnswers(ctx context.Context, near, far Mirror, key string) (all []string) {
	answers := make(chan string)
	ask := func(m Mirror) {
		answer, _ := m.Lookup(ctx, key)
		answers <- answer
	}
	go ask(near)
	go ask(far)
	for range 2 {
		all = append(all, <-answers)
	}
	return all
}
