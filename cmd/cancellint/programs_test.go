package main

import (
	"crypto/rand"
	"strings"
)

// Every project has this name, so that all share the cache's entries for the standard library.
const goMod = "module example.com/m\n\ngo 1.26\n"

// header takes three lines.
func header(pkg string) string { return "package " + pkg + "\n\nimport \"context\"\n" }

// leakyFunc takes five lines, and discards a cancel function on the third.
// leakyFunc has a fix, since nothing can keep a context that its cancel would end.
func leakyFunc(name string) string {
	return `
func ` + name + `(parent context.Context, work func(context.Context) error) error {
	` + discard + `
	return work(context.WithoutCancel(ctx))
}
`
}

const discard = "ctx, _ := context.WithTimeout(parent, 1e9)"

// leaky has a finding of uncancelled on line 6.
func leaky(pkg string) string { return header(pkg) + leakyFunc("Leak") }

// sound is leaky as it should be.
func sound(pkg string) string {
	return edit(leaky(pkg), discard, "ctx, cancel := context.WithTimeout(parent, 1e9)\n\tdefer cancel()")
}

// unseen returns the program with an ending that no cache has met.
func unseen(program string) string { return program + "\n// " + rand.Text() + "\n" }

func importing(program, path string) string {
	return edit(program, `import "context"`, `import ("context"; _ "`+path+`")`)
}

func edit(text, old, new string) string {
	if !strings.Contains(text, old) {
		panic("no " + old + " in " + text)
	}
	return strings.Replace(text, old, new, 1)
}

// asOnWindows returns text as Notepad saves it.
func asOnWindows(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }

// These two, as main.go and work/work.go, give a note of hotretry, since nothing can end the context.
const retryCaller = `package main

import ("context"; "example.com/m/work")

func main() {
	for {
		ctx := context.Background()
		work.Do(ctx, nil)
	}
}
`

const retryLoop = `package work

import ("context"; "time")

func Do(ctx context.Context, try func(context.Context) error) {
	for try(ctx) != nil {
		time.Sleep(time.Minute)
	}
}
`
