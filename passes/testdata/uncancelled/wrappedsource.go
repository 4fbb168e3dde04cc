package uncancelled

// A constructor in another package returns a wrapped cancel, which is dropped.

import (
	"context"
	"database/sql"
	"log"

	"example.com/shapes/uncancelled/lib"
)

func Vacuum(ctx context.Context, db *sql.DB) error {
	ctx, at, _ := lib.Scope(ctx) // want `discarded.*uncancelled`
	log.Println("vacuum until", at)
	_, err := db.ExecContext(ctx, "VACUUM")
	return err
}

func VacuumFixed(ctx context.Context, db *sql.DB) error {
	ctx, at, release := lib.Scope(ctx)
	defer release()
	log.Println("vacuum until", at)
	_, err := db.ExecContext(ctx, "VACUUM")
	return err
}
