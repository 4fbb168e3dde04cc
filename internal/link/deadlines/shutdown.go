package deadlines

import "slices"

// afterSignal returns what a command does after its last wait for a signal, and that wait; or nil.
// It looks in goroutines only if the command itself has no such wait.
func afterSignal(root *step) (rest, signal *step) {
	for _, inGoroutines := range []bool{false, true} {
		search := signalSearch{inGoroutines: inGoroutines, lacking: map[*step]bool{}}
		if steps, signal := search.after(root); signal != nil {
			if inGoroutines {
				steps = append(steps, (&step{kind: wait, name: "the rest of the program stops", own: unknownTime}).done())
			}
			return step{kind: function}.holding(steps...), signal
		}
	}
	return nil, nil
}

type signalSearch struct {
	inGoroutines bool
	lacking      map[*step]bool
}

func (q signalSearch) after(s *step) (rest []*step, signal *step) {
	switch {
	case s == nil || q.lacking[s]:
		return nil, nil
	case s.isSignal:
		return nil, s
	case (s.kind == apart || s.kind == fork || s.isCallback) && !q.inGoroutines:
		return nil, nil
	}
	for i, part := range slices.Backward(s.steps) {
		if rest, signal = q.after(part); signal == nil {
			continue
		}
		inGoroutine := q.inGoroutines && holdsApart(part, signal)
		if (s.kind == inTurn || s.kind == function) && !inGoroutine {
			rest = append(rest, s.steps[i+1:]...)
		}
		if s.kind == function && slices.ContainsFunc(rest, mayLeave) {
			rest = []*step{step{kind: function}.holding(rest...)}
		}
		return slices.DeleteFunc(rest, func(s *step) bool { return s == nil }), signal
	}
	q.lacking[s] = true
	return nil, nil
}

// holdsApart reports whether a step reaches a wait only in a goroutine.
func holdsApart(s, signal *step) bool {
	_, found := signalSearch{lacking: map[*step]bool{}}.after(s)
	return found != signal
}

func mayLeave(s *step) bool {
	return s.leaves || s.kind != function && s.kind != call && slices.ContainsFunc(s.steps, mayLeave)
}
