package chart

import (
	"encoding/json"
	"io"

	"github.com/cancellint/cancellint/internal/link"
	"github.com/cancellint/cancellint/internal/link/deadlines"
)

type jsonPlace struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

type jsonLimit struct {
	Limit        *float64   `json:"limit"`
	LimitKind    string     `json:"limitKind,omitempty"`
	LimitAt      *jsonPlace `json:"limitAt,omitempty"`
	LimitSetting string     `json:"limitSetting,omitempty"`
}

type jsonEntry struct {
	Entry string `json:"entry"`
	Kind  string `json:"kind"`
	jsonPlace
	jsonLimit
	Worst           *float64         `json:"worst"`
	Bounded         string           `json:"bounded"`
	Unreached       int              `json:"unreached"`
	Unresolved      int              `json:"unresolved"`
	Calls           []jsonCall       `json:"calls"`
	Waits           []jsonCall       `json:"waits"`
	UnresolvedCalls []jsonUnresolved `json:"unresolvedCalls"`
}

type jsonUnresolved struct {
	Call string `json:"call"`
	jsonPlace
}

type jsonCall struct {
	Call string `json:"call"`
	jsonPlace
	jsonLimit
	Bounded    string     `json:"bounded"`
	Attempts   *int       `json:"attempts"`
	Lost       *jsonPlace `json:"lost"`
	Detached   *jsonPlace `json:"detached"`
	Background bool       `json:"background"`
	Reached    bool       `json:"reached"`
}

var boundedWords = map[deadlines.Certainty]string{deadlines.Bounded: "yes", deadlines.Unknown: "unknown", deadlines.Unbounded: "no"}

func (r *Report) json(w io.Writer) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, e := range r.Entries {
		entry := jsonEntry{
			Entry: e.Name, Kind: string(e.Kind), jsonPlace: r.jsonPlace(e.At), jsonLimit: r.jsonLimit(e.Limit),
			Worst: seconds(e.Worst), Bounded: boundedWords[e.Worst.Certainty], Unreached: e.Unreached(), Unresolved: len(e.Unresolved),
			Calls: r.jsonCalls(e.Calls), Waits: r.jsonCalls(e.Waits), UnresolvedCalls: []jsonUnresolved{},
		}
		for _, call := range e.Unresolved {
			entry.UnresolvedCalls = append(entry.UnresolvedCalls, jsonUnresolved{call.Name, r.jsonPlace(call.At)})
		}
		if err := encoder.Encode(entry); err != nil {
			return err
		}
	}
	return nil
}

func (r *Report) jsonCalls(calls []deadlines.Call) []jsonCall {
	list := make([]jsonCall, len(calls))
	for i, call := range calls {
		list[i] = jsonCall{
			Call: call.Name, jsonPlace: r.jsonPlace(call.At), jsonLimit: r.jsonLimit(call.Limit), Bounded: boundedWords[call.Takes.Certainty],
			Lost: r.placeOrNull(call.Lost), Detached: r.placeOrNull(call.Detached), Background: call.Background, Reached: call.Reached,
		}
		if call.Attempts > 0 {
			list[i].Attempts = &call.Attempts
		}
	}
	return list
}

func seconds(t deadlines.Time) *float64 {
	if t.Certainty != deadlines.Bounded {
		return nil
	}
	return new(t.Known.Seconds())
}

func (r *Report) jsonLimit(l *deadlines.Limit) jsonLimit {
	if l == nil {
		return jsonLimit{}
	}
	return jsonLimit{seconds(l.Length), string(l.Kind), r.placeOrNull(l.At), l.Setting}
}

func (r *Report) jsonPlace(at link.Place) jsonPlace { return jsonPlace{r.file(at), at.Line} }

func (r *Report) placeOrNull(at link.Place) *jsonPlace {
	if at.Line == 0 {
		return nil
	}
	return new(r.jsonPlace(at))
}
