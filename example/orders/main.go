// Command orders is a small service that loses a deadline on purpose.
package main

import (
	"context"
	"database/sql"
	"log"
	"net/http"
	"os"
	"os/signal"
	"time"
)

const requestTimeout = 5 * time.Second

func main() {
	db, err := sql.Open("postgres", os.Getenv("DSN"))
	if err != nil {
		log.Fatal(err)
	}
	s := &shop{db: db, payments: newGateway(os.Getenv("PAYMENTS_URL"))}

	mux := http.NewServeMux()
	mux.Handle("POST /orders", withTimeout(requestTimeout, s.create))
	mux.Handle("GET /orders/{id}", withTimeout(requestTimeout, s.show))
	server := &http.Server{Addr: "127.0.0.1:8080", Handler: mux, ReadHeaderTimeout: time.Second}

	signalled, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	go func() { log.Print(server.ListenAndServe()) }()
	<-signalled.Done()

	ctx, cancel := context.WithTimeout(context.Background(), 20*time.Second)
	defer cancel()
	if err := server.Shutdown(ctx); err != nil {
		log.Print(err)
	}
}

func withTimeout(limit time.Duration, next http.HandlerFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), limit)
		defer cancel()
		next(w, r.WithContext(ctx))
	}
}
