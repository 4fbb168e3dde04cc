package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestDeadlinesManual(t *testing.T) {
	p := checkout(t)
	for _, heading := range []string{"The overview", "One entry point"} {
		line, want, _ := strings.Cut(p.block("docs/deadlines.md", heading), "\n")
		if r := p.typed(strings.TrimPrefix(line, "$ ")).exits(0); r.stdout != want {
			r.errorf("want, as under %q:\n%s", heading, want)
		}
	}
}

func TestDeadlinesAsJSON(t *testing.T) {
	type place struct {
		File string
		Line int
	}
	var got struct {
		place
		Entry, Bounded string
		Limit, Worst   float64
		Unresolved     int
		Calls          []struct {
			place
			Limit    float64
			Attempts int
			Lost     place
		}
	}
	r := checkout(t).lint("deadlines", "-C", "example/orders", "-format", " JSON", "-entry", " post  /ORDERS").exits(0)
	checkout(t).must(json.Unmarshal([]byte(r.stdout), &got))
	const want = "{{main.go 24} POST /orders yes 5 32 0 [{{shop.go 34} 2 1 { 0}} {{payments.go 43} 10 3 {payments.go 35}} {{payments.go 43} 5 3 { 0}} {{shop.go 39} 5 1 { 0}}]}"
	if fmt.Sprint(got) != want {
		r.errorf("got %v, want %s", got, want)
	}
}

const doubtfulService = `package main

import "net/http"

var hook func() error

func main() {
	http.HandleFunc("/hook\x1b[2J", func(http.ResponseWriter, *http.Request) { hook() })
	http.HandleFunc("/fetch", func(http.ResponseWriter, *http.Request) { http.Get("") })
}
`

func TestDeadlinesThatAreNotKnown(t *testing.T) {
	p := newProject(t, files{"main.go": doubtfulService})
	p.lint("deadlines", "-format", "json", "-entry", "hook").exits(0).prints(`"limit":null,"worst":null,"bounded":"unknown","unreached":0,"unresolved":1,"calls":[]`)
	p.lint("deadlines", "-format", "json", "-entry", "fetch").exits(0).prints(`"worst":null,"bounded":"no"`, `"lost":{"file":"main.go","line":9}`)
	p.lint("deadlines", "-entry", "hook").exits(0).prints("at worst: unknown", "unresolved calls: 1")
	if r := p.lint("deadlines", "-unresolved").exits(0).prints("main.go:8  a function value"); strings.Contains(r.stdout, "\x1b") {
		r.errorf("a route's name acts on the terminal")
	}
}

func TestDeadlinesInTrouble(t *testing.T) {
	p := newProject(t, files{"main.go": doubtfulService})
	p.lint("deadlines", "-entry", "fetsh").exits(2).says("the nearest are:\n\t/fetch\n")
	p.lint("deadlines", "-entry", " ").exits(2).says("a part of an entry point's name")
	p.lint("deadlines", "-format", "sarif").exits(2).says("text, json and html")
	p.write(files{"broken/broken.go": "package broken\n\nvar _ = missing\n"})
	p.lint("deadlines").exits(2).prints("/fetch").says("missing")
}
