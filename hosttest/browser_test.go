package hosttest

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
)

const hostileRoute = `/<script>document.title="run"</script><img src="/picture">&amp;`

// deadlinesPage returns the page for a service with some routes, each of which has a limit of 5 s and a call that takes 30 s.
func deadlinesPage(t *testing.T, routes int) string {
	paths := []string{hostileRoute + strings.Repeat("long", 40)}
	for i := 1; i < routes; i++ {
		paths = append(paths, fmt.Sprint("/route/", i))
	}
	source := `package main
		import ("context"; "net/http"; "time")
		func slow(w http.ResponseWriter, r *http.Request) {
			ctx, cancel := context.WithTimeout(r.Context(), 5*time.Second)
			defer cancel()
			http.DefaultClient.Do(r.WithContext(ctx))
			time.Sleep(25*time.Second)
		}
		func main() {
	`
	for _, path := range paths {
		source += fmt.Sprintf("http.HandleFunc(%q, slow)\n", "GET "+path)
	}
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/m\n\ngo 1.26\n"), 0o666))
	check(t, os.WriteFile(filepath.Join(dir, "main.go"), []byte(source+"}\n"), 0o666))
	page, err := output(command(dir, cancellint.path(t), "deadlines", "-format", "html", "-entry", "GET"))
	check(t, err)
	return page
}

// The page forbids scripts, so the one that measures it stands in a frame round it.
const measuringFrame = `<!doctype html><pre></pre><iframe src="/page" style="width: %dpx; height: 800px; border: 0" onload="
	const page = this.contentDocument, box = e => e.getBoundingClientRect();
	const first = page.querySelector('section .row:has(.beyond)');
	document.querySelector('pre').textContent = JSON.stringify({
		Name: page.querySelector('tbody a').textContent,
		Elements: page.querySelectorAll('script, img').length,
		Sections: page.querySelectorAll('section').length,
		DeadLinks: [...page.links].filter(a => !page.getElementById(a.hash.slice(1))).length,
		Overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
		Track: box(first.querySelector('.track')).width,
		Within: box(first.querySelector('.within')).width,
		Beyond: box(first.querySelector('.beyond')).width,
		PastLimit: box(first.querySelector('.beyond')).left - box(first.querySelector('.track b')).left,
		Colours: [...first.querySelectorAll('.within, .beyond')].map(e => getComputedStyle(e).backgroundColor),
	})"></iframe>`

type measures struct {
	Name                                       string
	Elements, Sections, DeadLinks              int
	Overflow, Track, Within, Beyond, PastLimit float64
	Colours                                    []string
}

func measure(t *testing.T, page string, width int) (m measures) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			fmt.Fprintf(w, measuringFrame, width)
		case "/page":
			io.WriteString(w, page)
		case "/favicon.ico":
		default:
			t.Errorf("the page loads %s", r.URL)
		}
	}))
	defer server.Close()

	args := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it does not start as root otherwise
	}
	profile, err := os.MkdirTemp(scratch, "chromium")
	check(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	browser := exec.CommandContext(ctx, "chromium", append(args, "--user-data-dir="+profile, server.URL)...)
	browser.WaitDelay = 10 * time.Second
	dom, err := output(browser)
	check(t, err)
	measured := regexp.MustCompile(`<pre>(.+)</pre>`).FindStringSubmatch(dom)
	if measured == nil {
		t.Fatalf("nothing was measured in:\n%s", dom)
	}
	check(t, json.Unmarshal([]byte(html.UnescapeString(measured[1])), &m))
	return m
}

func TestDeadlinesInABrowser(t *testing.T) {
	for _, routes := range []int{1, 300} {
		page := deadlinesPage(t, routes)
		for _, width := range []int{360, 1400} {
			t.Run(fmt.Sprintf("%d routes, %d pixels", routes, width), func(t *testing.T) {
				m := measure(t, page, width)
				for what, holds := range map[string]bool{
					"a name stays text":                     strings.Contains(m.Name, hostileRoute) && m.Elements == 0,
					"each route has a picture to link to":   m.Sections == routes && m.DeadLinks == 0,
					"the page does not scroll sideways":     m.Overflow <= 0,
					"the bars have room":                    m.Track > 250,
					"25 s is five times as long as 5 s":     m.Beyond > 4.8*m.Within && m.Beyond < 5.2*m.Within,
					"the bar changes colour at the limit":   m.PastLimit > -1 && m.PastLimit < 1,
					"the part beyond it has another colour": m.Colours[0] != m.Colours[1],
				} {
					if !holds {
						t.Errorf("it is not so that %s: %+v", what, m)
					}
				}
			})
		}
	}
}
