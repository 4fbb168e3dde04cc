package main

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"time"
)

type shop struct {
	db       *sql.DB
	payments *gateway
}

func (s *shop) create(w http.ResponseWriter, r *http.Request) {
	ctx, item := r.Context(), r.FormValue("item")
	if err := s.reserve(ctx, item); err != nil {
		http.Error(w, err.Error(), http.StatusConflict)
		return
	}
	if err := s.payments.charge(ctx); err != nil {
		http.Error(w, err.Error(), http.StatusBadGateway)
		return
	}
	if err := s.insert(ctx, item); err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
	}
}

func (s *shop) reserve(ctx context.Context, item string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	_, err := s.db.ExecContext(ctx, "UPDATE stock SET n = n - 1 WHERE item = $1", item)
	return err
}

func (s *shop) insert(ctx context.Context, item string) error {
	_, err := s.db.ExecContext(ctx, "INSERT INTO orders (item) VALUES ($1)", item)
	return err
}

func (s *shop) show(w http.ResponseWriter, r *http.Request) {
	var item string
	if err := s.db.QueryRowContext(r.Context(), "SELECT item FROM orders WHERE id = $1", r.PathValue("id")).Scan(&item); err != nil {
		http.NotFound(w, r)
		return
	}
	fmt.Fprintln(w, item)
}
