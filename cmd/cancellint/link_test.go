package main

import (
	"strings"
	"testing"
)

const lookupThroughInterface = `package shop

import "context"

type Finder interface{ Find(name string) error }

func Order(ctx context.Context, finder Finder) error { return finder.Find("peer") }
`

const lookupOnBackground = `package dns

import (
	"context"
	"net"
)

type Finder struct{}

func (Finder) Find(name string) error {
	_, err := net.DefaultResolver.LookupHost(context.Background(), name)
	return err
}
`

const wiredWithDeadline = `package main

import (
	"context"
	"time"

	"example.com/m/dns"
	"example.com/m/shop"
)

func main() {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	shop.Order(ctx, dns.Finder{})
}
`

func layeredProject(t *testing.T) *project {
	return newProject(t, files{
		"shop/shop.go": unseen(lookupThroughInterface),
		"dns/dns.go":   unseen(lookupOnBackground),
		"main.go":      wiredWithDeadline,
	})
}

func TestADeadlineIsFollowedThroughPackagesAndInterfaces(t *testing.T) {
	const cut = "dns/dns.go:11 lostdeadline"
	p := layeredProject(t)
	p.lint().reports(cut).prints("main.go:12", "gets a deadline of 5s", "shop/shop.go:7")
	p.vet("./...").vetReports()

	p.write(files{"main.go": edit(wiredWithDeadline, "Order(ctx, ", "Order(context.WithoutCancel(ctx), ")})
	p.lint().reports()
}

func TestADirectiveForALinkedFindingIsNeverStale(t *testing.T) {
	p := layeredProject(t)
	p.write(files{"dns/dns.go": edit(lookupOnBackground, "name)\n", "name) //cancellint:ignore lostdeadline the resolver has limits\n")})
	p.lint().reports()
	p.lint("./dns").reports()
	p.vet("./...").vetReports()
}

func TestCallersDecideALevelOnlyIfAllAreSeen(t *testing.T) {
	const poll = `package poll

import (
	"context"
	"time"
)

func Until(ctx context.Context, isDone func() bool) {
	for !isDone() && ctx.Err() == nil {
		time.Sleep(time.Minute)
	}
}
`
	const pause = "poll/poll.go:10 uninterruptible"
	p := newProject(t, files{
		"poll/poll.go": poll,
		"main.go":      header("main") + "import \"example.com/m/poll\"\n\nfunc main() { poll.Until(context.Background(), nil) }\n",
	})
	p.lint().reports()
	p.lint("-strict", "-why").reports(pause).prints("note: ", "Nothing can end the context.")
	p.lint("./poll").reports(pause)
}

func TestAnEditCostsOnlyItsPackageAndItsImporters(t *testing.T) {
	p := layeredProject(t)
	p.lint()
	p.write(files{"shop/shop.go": unseen(lookupThroughInterface) + "\nfunc Added() {}\n"})
	r, _ := p.analyses("")
	r.lists("dns/dns.go:11 lostdeadline")
	for path, want := range map[string]bool{"example.com/m/shop": true, "example.com/m": true, "example.com/m/dns": false} {
		if got := strings.Contains(r.stderr, `"ImportPath": "`+path+`"`); got != want {
			r.errorf("%s analysed again: %t, want %t", path, got, want)
		}
	}
}
