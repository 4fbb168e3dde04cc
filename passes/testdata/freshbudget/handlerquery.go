package freshbudget

// A handler fails by answering with an error, since it cannot return one.

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"time"
)

type Shelf struct{ DB *sql.DB }

func (s *Shelf) Title(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute) // want `starts from context.Background.*freshbudget`
	defer cancel()
	var title string
	if err := s.DB.QueryRowContext(ctx, "SELECT title FROM books").Scan(&title); err != nil {
		http.Error(w, "lookup failed", http.StatusBadGateway)
		return
	}
	fmt.Fprintln(w, title)
}

func (s *Shelf) TitleFixed(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), time.Minute)
	defer cancel()
	var title string
	if err := s.DB.QueryRowContext(ctx, "SELECT title FROM books").Scan(&title); err != nil {
		http.Error(w, "lookup failed", http.StatusBadGateway)
		return
	}
	fmt.Fprintln(w, title)
}
