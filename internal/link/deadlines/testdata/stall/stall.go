// Package stall is a service whose peer stalls. The tests both analyse it and run it.
package stall

import (
	"context"
	"net/http"
	"sync"
	"time"
)

const unit = 100 * time.Millisecond

// Routes returns the service. Its peer never answers, except at /late, where it takes just under three units.
func Routes(peer string) http.Handler {
	s := &service{
		peer:    peer,
		client:  &http.Client{Timeout: 3 * unit},
		hasty:   policy{attempts: 2, pause: unit, longest: unit},
		patient: policy{attempts: 4, pause: unit, longest: 3 * unit},
	}
	mux := http.NewServeMux()
	mux.Handle("/short", within(2*unit, http.HandlerFunc(s.plain)))
	mux.Handle("/long", within(5*unit, http.HandlerFunc(s.plain)))
	mux.Handle("/nested", within(4*unit, within(9*unit, http.HandlerFunc(s.plain))))
	mux.Handle("/shared", within(4*unit, http.HandlerFunc(s.stages)))
	mux.HandleFunc("/stages", s.stages)
	mux.HandleFunc("/checked", s.checked)
	mux.HandleFunc("/hasty", s.retryHastily)
	mux.HandleFunc("/patient", s.retryPatiently)
	mux.Handle("/polite", within(5*unit, http.HandlerFunc(s.retryPolitely)))
	mux.Handle("/poll", within(5*unit, http.HandlerFunc(s.poll)))
	mux.HandleFunc("/parallel", s.parallel)
	mux.HandleFunc("/result", s.result)
	mux.HandleFunc("/race", s.race)
	mux.Handle("/lost", within(unit, http.HandlerFunc(s.lost)))
	mux.Handle("/deferred", within(unit, http.HandlerFunc(s.deferred)))
	mux.Handle("/background", within(2*unit, http.HandlerFunc(s.background)))
	mux.Handle("/abandoned", http.TimeoutHandler(http.HandlerFunc(s.lost), 2*unit, ""))
	mux.Handle("/endless", within(unit, http.HandlerFunc(s.endless)))
	mux.HandleFunc("/unlimited", s.plain)
	return mux
}

func within(d time.Duration, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), d)
		defer cancel()
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

type policy struct {
	attempts       int
	pause, longest time.Duration
}

func (p policy) do(attempt func() error) {
	pause := p.pause
	for range p.attempts {
		if attempt() == nil {
			return
		}
		time.Sleep(pause)
		pause = min(2*pause, p.longest)
	}
}

type service struct {
	peer           string
	client         *http.Client
	hasty, patient policy
}

func get(ctx context.Context, client *http.Client, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (s *service) ask(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return get(ctx, http.DefaultClient, s.peer)
}

func (s *service) plain(_ http.ResponseWriter, r *http.Request) {
	get(r.Context(), http.DefaultClient, s.peer)
}

func (s *service) stages(_ http.ResponseWriter, r *http.Request) {
	s.ask(r.Context(), unit)
	s.ask(r.Context(), 2*unit)
	get(r.Context(), s.client, s.peer)
}

func (s *service) checked(_ http.ResponseWriter, r *http.Request) {
	if err := get(r.Context(), s.client, s.peer+"/late"); err != nil {
		s.ask(r.Context(), unit)
		return
	}
	s.ask(r.Context(), 2*unit)
}

func (s *service) retryHastily(_ http.ResponseWriter, r *http.Request) {
	s.hasty.do(func() error { return s.ask(r.Context(), unit) })
}

func (s *service) retryPatiently(_ http.ResponseWriter, r *http.Request) {
	s.patient.do(func() error { return s.ask(r.Context(), 2*unit) })
}

func (s *service) retryPolitely(_ http.ResponseWriter, r *http.Request) {
	for attempt := 1; attempt <= 8; attempt++ {
		if s.ask(r.Context(), unit) == nil {
			return
		}
		select {
		case <-time.After(time.Duration(attempt) * unit):
		case <-r.Context().Done():
			return
		}
	}
}

func (s *service) poll(_ http.ResponseWriter, r *http.Request) {
	for r.Context().Err() == nil {
		s.ask(r.Context(), unit)
	}
}

func (s *service) parallel(_ http.ResponseWriter, r *http.Request) {
	var group sync.WaitGroup
	for range 5 {
		group.Go(func() { s.ask(r.Context(), 2*unit) })
	}
	group.Add(1)
	go func() {
		defer group.Done()
		s.ask(r.Context(), 3*unit)
	}()
	s.ask(r.Context(), unit)
	group.Wait()
	s.ask(r.Context(), unit)
}

func (s *service) result(_ http.ResponseWriter, r *http.Request) {
	answer := make(chan error, 1)
	go func() { answer <- s.ask(r.Context(), 3*unit) }()
	s.ask(r.Context(), unit)
	<-answer
}

func (s *service) race(_ http.ResponseWriter, r *http.Request) {
	answer := make(chan error, 1)
	go func() { answer <- get(r.Context(), http.DefaultClient, s.peer) }()
	select {
	case <-answer:
	case <-time.After(2 * unit):
	}
}

func (s *service) token() error { return get(context.Background(), s.client, s.peer) }

func (s *service) lost(_ http.ResponseWriter, r *http.Request) {
	s.hasty.do(func() error {
		s.token()
		return get(r.Context(), s.client, s.peer)
	})
}

func (s *service) deferred(w http.ResponseWriter, r *http.Request) {
	defer s.ask(context.WithoutCancel(r.Context()), 2*unit)
	s.plain(w, r)
}

func (s *service) background(w http.ResponseWriter, r *http.Request) {
	go s.token()
	s.plain(w, r)
}

func (s *service) endless(http.ResponseWriter, *http.Request) {
	get(context.TODO(), http.DefaultClient, s.peer)
}
