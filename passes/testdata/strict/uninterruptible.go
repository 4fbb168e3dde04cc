package strict

import (
	"net/http"
	"os/exec"
)

// A handler's command is often meant to finish, even if its client has gone.
func Deploy(w http.ResponseWriter, r *http.Request) {
	if exec.Command("deploy").Run() != nil { // want `not given.*uninterruptible`
		w.WriteHeader(http.StatusInternalServerError)
	}
}
