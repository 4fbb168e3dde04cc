package earlycancel

// Work on a request's context goes on after the handler has returned.

import (
	"context"
	"io"
	"log"
	"net/http"
	"sync"
	"time"
)

type Mailer interface {
	Mail(ctx context.Context, to string) error
}

type letter struct {
	ctx context.Context
	to  string
}

type Signups struct {
	mailer  Mailer
	letters chan letter
	chores  chan func()
	pending sync.WaitGroup
	later   interface{ Enqueue(func()) error }
}

func (s *Signups) Welcome(w http.ResponseWriter, r *http.Request) {
	go s.mailer.Mail(r.Context(), r.FormValue("to")) // want `cut short when r.Context\(\) ends.*earlycancel`
	w.WriteHeader(http.StatusAccepted)
}

func (s *Signups) WelcomeDetached(w http.ResponseWriter, r *http.Request) {
	go s.mailer.Mail(context.WithoutCancel(r.Context()), r.FormValue("to"))
	w.WriteHeader(http.StatusAccepted)
}

func (s *Signups) WelcomeCounted() http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx := r.Context()
		s.pending.Go(func() {
			ctx, cancel := context.WithTimeout(ctx, time.Minute)
			defer cancel()
			log.Print(s.mailer.Mail(ctx, "sales")) // want `nothing waits for this work.*earlycancel`
		})
	}
}

func (s *Signups) Remind(w http.ResponseWriter, r *http.Request) {
	time.AfterFunc(time.Hour, func() {
		log.Print(s.mailer.Mail(r.Context(), "sales")) // want `nothing waits for this work.*earlycancel`
	})
}

func (s *Signups) Post(w http.ResponseWriter, r *http.Request) {
	select {
	case s.letters <- letter{r.Context(), r.FormValue("to")}: // want `nothing waits for this work.*earlycancel`
	default:
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}

func (s *Signups) Deliver() {
	for l := range s.letters {
		log.Print(s.mailer.Mail(l.ctx, l.to))
	}
}

func (s *Signups) PostChore(w http.ResponseWriter, r *http.Request) {
	ctx := r.Context()
	select {
	case s.chores <- func() { log.Print(s.mailer.Mail(ctx, "sales")) }: // want `nothing waits for this work.*earlycancel`
	case <-ctx.Done():
	}
}

func (s *Signups) PostLater(w http.ResponseWriter, r *http.Request) {
	log.Print(s.later.Enqueue(func() {
		log.Print(s.mailer.Mail(r.Context(), "sales")) // want `nothing waits for this work.*earlycancel`
	}))
}

func (s *Signups) WelcomeByHelper(w http.ResponseWriter, r *http.Request) {
	if !s.tell(r.Context(), r.FormValue("to")) { // want `nothing waits for this work.*earlycancel`
		w.WriteHeader(http.StatusBadRequest)
	}
}

func (s *Signups) tell(ctx context.Context, to string) bool {
	if to == "" {
		return false
	}
	go func() { log.Print(s.mailer.Mail(ctx, to)) }()
	return true
}

func (s *Signups) WelcomeBoth(w http.ResponseWriter, r *http.Request) {
	var both sync.WaitGroup
	both.Go(func() { log.Print(s.mailer.Mail(r.Context(), "sales")) })
	both.Go(func() { log.Print(s.mailer.Mail(r.Context(), "support")) })
	both.Wait()
}

func (s *Signups) Upload(w http.ResponseWriter, r *http.Request) {
	go s.mailer.Mail(r.Context(), "progress")
	io.Copy(io.Discard, r.Body)
}

func (s *Signups) Beside(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		go s.mailer.Mail(r.Context(), "progress")
		next.ServeHTTP(w, r)
	}
}

type UnimplementedSignupServer struct{}

func (UnimplementedSignupServer) Join(context.Context, string) (bool, error) { return false, nil }

type SignupServer struct {
	UnimplementedSignupServer
	mailer Mailer
}

func (s *SignupServer) Join(ctx context.Context, to string) (bool, error) {
	go s.mailer.Mail(ctx, to) // want `cut short when ctx ends.*earlycancel`
	return true, nil
}

// Nothing shows that this context is a request's.
func (s *SignupServer) Announce(ctx context.Context) {
	go s.mailer.Mail(ctx, "everyone")
}

type Session struct{ ctx context.Context }

func (s *Session) Limit(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `before the object that keeps it is used.*earlycancel`
	s.ctx = ctx
}

func repeatUntilDone(ctx context.Context, chore func()) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Minute):
			chore()
		}
	}
}

func Campaign(remind func()) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		go repeatUntilDone(r.Context(), remind) // want `nothing waits for this work.*earlycancel`
		io.WriteString(w, "started")
	}
}

func ExportWithHeartbeat(beat, export func()) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		go repeatUntilDone(r.Context(), beat)
		export()
	}
}

// Each defect is reported once, in its handler.
func (s *Signups) Routes(mux *http.ServeMux) {
	mux.HandleFunc("/welcome", s.Welcome)
	mux.HandleFunc("/remind", s.Remind)
}
