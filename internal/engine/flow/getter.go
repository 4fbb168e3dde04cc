package flow

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cancellint/cancellint/internal/engine/models"
	"github.com/cancellint/cancellint/internal/engine/sketch"
)

// recall makes a getter that is asked twice give the same answer, so that a path cannot go
// one way at the first test and the other way at the second. Any other call may change what it is given.
func (b *builder) recall(call *Node) {
	if !isGetter(call) {
		touch(call)
		return
	}
	question := identity{name: call.Name}
	if len(call.Args) > 0 {
		question.x, question.y = call.Args[0].firstAnswer(), call.Args[len(call.Args)-1].firstAnswer()
	}
	earlier, answer := b.asked[question], call.Results[len(call.Results)-1]
	if earlier == nil {
		b.asked[question] = call
		return
	}
	was := earlier.Results[len(earlier.Results)-1]
	answer.first = was.firstAnswer()
	changed := func(arg *Value) bool { return arg.mayHaveChanged(answer.Class, earlier.ID) }
	tests := b.testsOf(was)
	switch {
	case earlier.Task != call.Task || earlier.Loop != call.Loop || slices.ContainsFunc(call.Args, changed):
		b.asked[question] = call
	case len(tests) == 0:
		b.asked[question] = call // it may be kept to be compared with this one
	case slices.ContainsFunc(tests, func(test *Node) bool { return test.Dominates(call) }):
		// Whoever asks again, though every way here has settled the answer, expects another.
	default:
		call.Results = earlier.Results
	}
}

// firstAnswer returns what the same getter gave when it was first asked, or else v.
func (v *Value) firstAnswer() *Value {
	if v.first != nil {
		return v.first
	}
	return v
}

// testsOf returns the branches on v, and on how it compares with constants.
func (b *builder) testsOf(v *Value) []*Node {
	tests := slices.Clip(v.recentTests())
	for _, test := range b.histories[v].tests {
		if claimOf(test).less == nil {
			tests = append(tests, test.recentTests()...)
		}
	}
	return tests
}

// isGetter reports whether a call has the form of a question that changes nothing.
func isGetter(call *Node) bool {
	switch {
	case call.Model.Effect == models.Deadline:
		return len(call.Results) == 2
	case call.Name == "", len(call.Results) != 1, len(call.Args) > 2, call.Flags&sketch.Unused != 0:
		return false
	case call.Model.Effect != models.None, call.Model.Traits&^(models.Quiet|models.Classifies) != 0, call.CalleeHas(sketch.Busy):
		return false
	}
	switch call.Results[0].Class {
	case sketch.Bool, sketch.Int, sketch.Duration, sketch.String, sketch.Pointer, sketch.Interface, sketch.Slice, sketch.Map:
		isLive := func(arg *Value) bool { return arg.Class == sketch.Chan || arg.Class.Callable() }
		return !slices.ContainsFunc(call.Args, isLive) && !advances[verbOf(call.Name)] && !strings.Contains(call.Name, "rand")
	}
	return false
}

// advances holds the verbs of calls that look like getters, but give another answer each time.
var advances = map[string]bool{
	"accept": true, "acquire": true, "add": true, "advance": true, "allow": true, "compare": true, "consume": true,
	"dec": true, "dequeue": true, "inc": true, "move": true, "new": true, "next": true, "poll": true, "pop": true,
	"read": true, "recv": true, "scan": true, "step": true, "swap": true, "take": true, "try": true, "wait": true,
}

// verbOf returns the first word of a function's own name, in lower case.
func verbOf(name string) string {
	name = models.Member(name)
	for i, r := range name {
		if i > 0 && !unicode.IsLower(r) {
			return strings.ToLower(name[:i])
		}
	}
	return strings.ToLower(name)
}

// touch notes that an unseen call may change its arguments.
func touch(call *Node) {
	if call.Model.Has(models.Quiet | models.Polls) {
		return
	}
	member := models.Member(call.Name)
	sets := strings.HasPrefix(member, "Set") || strings.HasPrefix(member, "set")
	for _, arg := range call.Args {
		if !arg.Class.Scalar() && arg.Class != sketch.Context && arg.Class != sketch.Error {
			if arg.touched = call.ID; sets {
				arg.assigned = call.ID
			}
		}
	}
}

// mayHaveChanged reports whether an answer of a class, which is got from v, may have changed since a node.
// A duration is taken to be a setting, which only an assignment or a setter changes.
func (v *Value) mayHaveChanged(answer sketch.Class, since int) bool {
	for ; ; v = v.Args[0] {
		if v.Class == sketch.Chan || v.Class == sketch.Map && len(v.stores) > 0 {
			return true
		}
		if v.assigned >= since || v.touched >= since && answer != sketch.Duration {
			return true
		}
		if !v.isPath() {
			return false
		}
	}
}
