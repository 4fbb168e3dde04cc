package judge

import (
	"go/ast"
	"slices"

	"github.com/cancellint/cancellint/internal/engine/flow"
	"github.com/cancellint/cancellint/internal/finding/report"
	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/syntax"
)

// Rehear decides a finding again, with the whole program as evidence. For an error it also returns the places that show the harm.
func Rehear(p *link.Program, hearing *report.Hearing) (level report.Level, because []string, evidence []TracedStep) {
	r := ruling{level: report.Error, vetReports: hearing.VetReports}
	for _, reason := range hearing.Reasons {
		answer, overturns := ask(p, reason)
		if !overturns {
			r.allow(reason.Allows, reason.Text)
			continue
		}
		r.weighNeed(answer)
		evidence = append(evidence, answer.shown...)
	}
	if level, because = r.decision(); level != report.Error {
		evidence = nil
	}
	return level, because, evidence
}

func ask(p *link.Program, reason report.Reason) (answer Answer, overturns bool) {
	if len(reason.Open) == 0 {
		return Answer{}, false
	}
	var answers []Answer
	for _, q := range reason.Open {
		answers = append(answers, answerOf(p, q))
	}
	answer = Either(answers...)
	return answer, answer.truth == flow.Yes || answer.truth == flow.No && !reason.Blind
}

func answerOf(p *link.Program, q report.Question) Answer {
	if q.Kind == report.CanEnd && q.Home != "" {
		return contextsCanEnd(p.ContextsAt(q.Home), Ending(q.Ending))
	}
	if q.Kind == report.LacksFallback {
		return programLacksFallback(p)
	}
	if pkg := p.Package(q.Package); q.Kind == report.IsProduction && pkg != nil {
		return byPurpose[pkg.Purpose]
	}
	f := p.Func(q.Func, q.Line)
	switch {
	case f == nil:
	case q.Kind == report.Heeds:
		return callsHeed(p, callsWithContext(f, q.Callee), p.IgnoresEnd, ignoresEnd)
	case q.Kind == report.FailsByEnd:
		return callsHeed(p, callsWithContext(f, q.Callee), p.SurvivesEnd, survivesEnd)
	case q.Kind == report.LacksLease:
		return releasesStayHeld(p, callsWithContext(f, q.Callee))
	case q.Kind == report.IsTrusted:
		return callersTrust(p, f)
	case q.Kind == report.IsRemade:
		return remadeCanEnd(f.Reach())
	case q.Kind == report.TakesLong:
		return clientCallsTakeLong(p, f, q.Callee)
	case q.Kind == report.Outstays:
		return clientCallsOutstay(p, f, q.Callee)
	case q.Kind == report.IsServed:
		return reachLeavesRoutinely(f.Reach())
	case q.Kind == report.StopsMidRun:
		return reachStopsMidRun(f.Reach())
	case q.Kind == report.LacksOuterLimit:
		return programLacksOuterLimit(p, f)
	case q.Kind == report.FailsAgain:
		return reachFailsAgain(p, f.Reach())
	case q.Kind == report.Repeats:
		return programRepeats(p, f.Reach())
	case q.Kind == report.GoesOn:
		return reachGoesOn(f.Reach(), q.Failing)
	default:
		if i := slices.IndexFunc(f.Params, func(param *link.Node) bool { return param != nil && param.Name == q.Param }); i >= 0 {
			if q.Kind == report.IsRequests {
				return paramEndsWithCall(p, f.Params[i])
			}
			return contextsCanEnd(p.Contexts(f.Params[i]), Ending(q.Ending))
		}
	}
	return unknown("The function is not part of the program.")
}

// about returns a question about the function that a frame is a call of.
func (f *Function) about(kind report.QuestionKind, frame *flow.Frame) report.Question {
	q, pos := report.Question{Kind: kind, Func: frame.Func.Name}, frame.Func.Pos
	if literal, ok := syntax.Enclosing[*ast.FuncLit](f.Source, pos); ok && literal.Pos() == pos {
		q.Line = f.Source.Fset.Position(pos).Line
	}
	return q
}
