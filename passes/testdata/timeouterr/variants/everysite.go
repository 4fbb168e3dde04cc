package variants

import (
	"context"
	"fmt"
	"net/http"

	"golang.org/x/sync/semaphore"

	"example.com/shapes/timeouterr/lib"
)

func ComparesWithBothErrors(req *http.Request) string {
	_, err := http.DefaultClient.Do(req)
	switch err {
	case context.Canceled: // want `cannot match context.Canceled.*timeouterr`
		return "gone"
	case context.DeadlineExceeded: // want `cannot match context.DeadlineExceeded.*timeouterr`
		return "late"
	}
	return "other"
}

func FlattensForAnotherPackage(ctx context.Context) error {
	return lib.Again(func() error { // want `the test in lib.Again cannot match.*timeouterr`
		<-ctx.Done()
		return fmt.Errorf("gave up: %v", ctx.Err())
	})
}

func BringsWrapperAndComparisonTogether(ctx context.Context, seats *semaphore.Weighted) error {
	return lib.AgainByComparison(func() error { return lib.Wrapped(ctx, seats) }) // want `the test in lib.AgainByComparison cannot match.*timeouterr`
}

// The line to change is the comparison, which the command reports.
func WrapsForAnotherPackage(ctx context.Context) error {
	return lib.AgainByComparison(func() error {
		<-ctx.Done()
		return fmt.Errorf("gave up: %w", ctx.Err())
	})
}
