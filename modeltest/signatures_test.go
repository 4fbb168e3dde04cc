package modeltest

import (
	"go/types"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// A need is something that a model takes for granted about a signature.
type need struct {
	what string
	met  func(*types.Signature) bool
}

var (
	takesContext  = need{"a context first", param(0, isContext)}
	takesDuration = need{"a duration first", param(0, is("time.Duration"))}
	takesFunction = need{"a function last", param(-1, isFunc)}
	takesError    = need{"an error first", param(0, isError)}
	takesAmount   = need{"an integer last", param(-1, isInteger)}
	givesContext  = need{"a context as its first result", result(0, isContext)}
	givesFunction = need{"a function as its last result", result(-1, isFunc)}
	givesChannel  = need{"a channel as its result", result(0, isChan)}
	givesError    = need{"an error as its last result", result(-1, isError)}
	givesVerdict  = need{"a bool or an error as its last result", result(-1, func(t types.Type) bool { return isError(t) || is("bool")(t) })}
	isMethod      = need{"a receiver", func(s *types.Signature) bool { return s.Recv() != nil }}
)

var needsOfEffect = map[models.Effect][]need{
	models.Background:   {givesContext},
	models.Ambient:      {isMethod, givesContext},
	models.Annotate:     {takesContext, givesContext},
	models.Detach:       {takesContext, givesContext},
	models.Derive:       {takesContext, givesContext, givesFunction},
	models.GroupContext: {takesContext, {"a context as its second result", result(1, isContext)}},
	models.Done:         {isMethod, givesChannel},
	models.Err:          {isMethod, givesError},
	models.Cause:        {takesContext, givesError},
	models.AfterDone:    {takesContext, takesFunction, givesFunction},
	models.After:        {takesDuration, givesChannel},
	models.NewTimer:     {takesDuration},
	models.AfterFunc:    {takesDuration, takesFunction},
	models.StopTimer:    {isMethod},
	models.ResetTimer:   {isMethod, takesDuration},
	models.Sleep:        {takesDuration},
	models.Add:          {isMethod, takesAmount},
	models.Subtract:     {isMethod},
	models.Join:         {isMethod},
	models.Spawn:        {takesFunction},
	models.RunOnce:      {isMethod, takesFunction},
	models.SpawnOne:     {isMethod, takesFunction, givesChannel},
	models.Identity:     {takesFunction, givesFunction},
	models.Cleanup:      {takesFunction},
	models.Lock:         {isMethod},
	models.Unlock:       {isMethod},
	models.Acquire:      {isMethod, takesAmount, givesVerdict},
	models.Release:      {isMethod, takesAmount},
	models.Pace:         {isMethod, takesContext, givesError},
	models.Count:        {takesAmount},
	models.NewError:     {givesError},
	models.Errorf:       {{"a format first", param(0, is("string"))}, givesError},
	models.WrapError:    {givesError},
	models.Is:           {takesError, givesVerdict},
}

var needsOfTrait = map[models.Traits]need{
	models.MayRefuse:    givesVerdict,
	models.Absolute:     {"a time second", param(1, is("time.Time"))},
	models.Limits:       {"a time first", param(0, is("time.Time"))},
	models.Carries:      {"a result", result(0, func(types.Type) bool { return true })},
	models.Renews:       takesContext,
	models.Abandons:     {"a handler as its result", result(0, is("net/http.Handler"))},
	models.CountsTries:  takesAmount,
	models.Retries:      givesError,
	models.Enlists:      takesFunction,
	models.RunsActors:   givesError,
	models.Awaits:       takesFunction,
	models.Disbands:     isMethod,
	models.EndsWithCall: givesContext,
	models.Opens: {"a result with a Close method", result(0, func(t types.Type) bool {
		return types.NewMethodSet(t).Lookup(nil, "Close") != nil
	})},
}

// misfits returns what the model needs and the signature lacks.
func misfits(m models.Model, sig *types.Signature) (lacks []string) {
	needs := slices.Clone(needsOfEffect[m.Effect])
	switch {
	case m.Has(models.Feeds) && m.Effect == models.Spawn:
		needs = []need{isMethod} // the pool already has its function
	case m.Effect == models.Identity && sig.Recv() != nil:
		needs = []need{{"a pointer as its result", result(0, isPointer)}} // an option of a pool
	case m.Has(models.Supplies):
		needs = []need{isMethod, takesContext}
	case m.Has(models.Feeds):
		needs = append(needs, need{"a function", func(s *types.Signature) bool { return param(1, isFunc)(s) || param(2, isFunc)(s) }})
	}
	for trait, n := range needsOfTrait {
		if m.Has(trait) {
			needs = append(needs, n)
		}
	}
	if m.Fails != models.Unknown {
		needs = append(needs, givesError)
	}
	if m.Twin != "" {
		needs = append(needs, need{"no context", func(s *types.Signature) bool { return !takesContext.met(s) }})
	}
	for _, n := range needs {
		if !n.met(sig) {
			lacks = append(lacks, n.what)
		}
	}
	return lacks
}

func param(i int, fits func(types.Type) bool) func(*types.Signature) bool {
	return func(s *types.Signature) bool { return element(s.Params(), i, fits) }
}

func result(i int, fits func(types.Type) bool) func(*types.Signature) bool {
	return func(s *types.Signature) bool { return element(s.Results(), i, fits) }
}

// element tests one type in a list. A negative index counts from the end.
func element(list *types.Tuple, i int, fits func(types.Type) bool) bool {
	if i < 0 {
		i += list.Len()
	}
	return 0 <= i && i < list.Len() && fits(list.At(i).Type())
}

func is(name string) func(types.Type) bool {
	return func(t types.Type) bool { return types.Unalias(t).String() == name }
}

var isContext, isError = is("context.Context"), is("error")

// isFunc also accepts a variadic list of functions.
func isFunc(t types.Type) bool {
	if list, ok := t.(*types.Slice); ok {
		t = list.Elem()
	}
	_, ok := t.Underlying().(*types.Signature)
	return ok
}

func isPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

func isChan(t types.Type) bool {
	_, ok := t.Underlying().(*types.Chan)
	return ok
}

func isInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0
}
