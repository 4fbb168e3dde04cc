package withheld

import (
	"context"
	"net/http"
	"os/exec"
)

func NameIsTaken(req *http.Request, errors *int) {
	if _, err := http.DefaultClient.Do(req); err != context.Canceled { // want `wrapped.*timeouterr`
		*errors++
	}
}

func Switch(req *http.Request) string {
	switch _, err := http.DefaultClient.Do(req); err {
	case context.DeadlineExceeded: // want `wrapped.*timeouterr`
		return "slow"
	}
	return "other"
}

// errors.Is would not match either.
func Killed(ctx context.Context) bool {
	return exec.CommandContext(ctx, "sync").Run() == context.DeadlineExceeded // want `killed command.*timeouterr`
}
