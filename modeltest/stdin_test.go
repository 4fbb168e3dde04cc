//go:build unix

package modeltest

import (
	"errors"
	"os"
	"syscall"
	"testing"
	"time"

	"github.com/cancellint/cancellint/internal/engine/models"
)

// Close ends a pending read only of a file that supports deadlines. Package os makes Stdin as this test makes its file.
func TestInheritedInputCannotBeInterrupted(t *testing.T) {
	ends := make([]int, 2)
	check(t, syscall.Pipe(ends))
	defer syscall.Close(ends[1])
	input := os.NewFile(uintptr(ends[0]), models.Stdin)
	defer input.Close()
	if err := input.SetReadDeadline(time.Now()); !errors.Is(err, os.ErrNoDeadline) {
		t.Errorf("setting a deadline gives %v, want that it is not supported", err)
	}
}
