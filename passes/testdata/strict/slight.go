package strict

// The finding is accurate, but little or nothing comes of it.

import (
	"context"
	"errors"
	"io"
	"log"
	"net/http"
	"os/exec"
	"time"
)

func NotifiesWithKnownTool(ctx context.Context, text string) {
	if err := exec.Command("notify-send", text).Run(); err != nil { // want `is not given.*uninterruptible`
		log.Print(err)
	}
}

func FetchesWithoutContext(url string) error {
	req, err := http.NewRequest(http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	return sendUntilAccepted(req)
}

func sendUntilAccepted(req *http.Request) error {
	for req.Context().Err() == nil {
		if resp, err := http.DefaultClient.Do(req); err == nil {
			return resp.Body.Close()
		}
		time.Sleep(time.Minute) // want `pauses this loop.*uninterruptible`
	}
	return errors.New("refused")
}

type Verdict struct{ Text string }

func DeclinesForClosedSession(session context.Context, judge func() (*Verdict, error)) (*Verdict, error) {
	select {
	case <-session.Done():
		return nil, nil // want `falsesuccess`
	default:
	}
	return judge()
}

func ServesUntilShutdown(ctx context.Context, requests <-chan string, handle func(string) error) {
	failures := make(chan error)
	for {
		select {
		case request := <-requests:
			go func() { failures <- handle(request) }() // want `stucksend`
		case err := <-failures:
			log.Print(err)
		case <-ctx.Done():
			return
		}
	}
}

type SessionReader struct {
	session context.Context
	source  io.Reader
}

func (r *SessionReader) Read(p []byte) (int, error) {
	type outcome struct {
		n   int
		err error
	}
	done := make(chan outcome, 1)
	go func() {
		n, err := r.source.Read(p)
		done <- outcome{n, err}
	}()
	select {
	case got := <-done:
		return got.n, got.err
	case <-r.session.Done():
		return 0, r.session.Err() // want `gets its buffer back.*stillinuse`
	}
}

func FreesItselfSoon(ping func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	if err := ping(ctx); err != nil {
		return err // want `not cancelled on this path.*uncancelled`
	}
	cancel()
	return nil
}

func GuardsAgainstBrokenTransport(ctx context.Context, transport http.RoundTripper, req *http.Request) error {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	resp, err := transport.RoundTrip(req.WithContext(ctx))
	if err != nil {
		cancel()
		return err
	}
	if resp == nil {
		return errors.New("neither a response nor an error") // want `not cancelled on this path.*uncancelled`
	}
	defer cancel()
	return resp.Body.Close()
}

type Beacon struct {
	life context.Context
	end  context.CancelFunc
	quit chan struct{}
	lamp func(*Beacon)
}

func NewBeaconWithUnreadContext(quit chan struct{}) *Beacon {
	life, end := context.WithCancel(context.Background())
	b := &Beacon{life: life, end: end, quit: quit} // want `nothing calls.*uncancelled`
	go b.blink()
	return b
}

func (b *Beacon) blink() {
	for range b.quit {
		b.lamp(b)
	}
}
