package programs

import (
	"context"
	"database/sql"
	"net/http"

	"github.com/labstack/echo/v4"
)

type Shelf struct{ db *sql.DB }

func (s Shelf) Tidy(c echo.Context) error {
	_, err := s.db.Exec("VACUUM") // want `not given c.Request\(\).Context\(\).*uninterruptible`
	return err
}

func (s Shelf) TidyLater(c echo.Context) error {
	go s.db.ExecContext(c.Request().Context(), "VACUUM") // want `nothing waits for this work.*earlycancel`
	return c.NoContent(http.StatusAccepted)
}

func (s Shelf) TidyDetached(c echo.Context) error {
	c.SetRequest(c.Request().WithContext(context.WithoutCancel(c.Request().Context())))
	go s.db.ExecContext(c.Request().Context(), "VACUUM")
	return c.NoContent(http.StatusAccepted)
}

func (s Shelf) TidyAfterClient(c echo.Context) error {
	<-c.Request().Context().Done()
	_, err := s.db.ExecContext(c.Request().Context(), "VACUUM") // want `already ended.*expiredctx`
	return err
}
