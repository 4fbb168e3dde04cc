package models

import (
	"slices"
	"strings"
)

// AwaitsClients reports whether a call stops a server gracefully: it lasts until every request in progress has ended.
func AwaitsClients(name string) bool {
	return name == HTTPServer+".Shutdown" || name == "google.golang.org/grpc.Server.GracefulStop"
}

// AsksToStop reports whether a function or field is named as one that ends work, like Cancel or CloseWithError.
func AsksToStop(name string) bool {
	member := strings.ToLower(Member(name))
	verbs := []string{"abort", "cancel", "close", "interrupt", "kill", "shutdown", "stop", "terminate"}
	return slices.ContainsFunc(verbs, func(verb string) bool { return strings.HasPrefix(member, verb) })
}

// IsReadLock reports whether a call takes a lock that other readers may share.
func IsReadLock(name string) bool { return strings.HasSuffix(name, "RLock") }

// The fields of a command that bear on the wait for its output.
const (
	Stdout    = "os/exec.Cmd.Stdout"
	Stderr    = "os/exec.Cmd.Stderr"
	WaitDelay = "os/exec.Cmd.WaitDelay"
)

// OpensPipe reports whether a call gives the end of a pipe from which a command's output is read.
func OpensPipe(name string) bool { return name == Stdout+"Pipe" || name == Stderr+"Pipe" }

// StartsHelpers reports whether a command line, of which these are the first words, leaves its slow work to other processes.
func StartsHelpers(words []string) bool {
	line := strings.Join(words, " ") + " "
	return slices.ContainsFunc(launchers, func(tool string) bool { return strings.HasPrefix(line, tool+" ") })
}

var launchers = []string{
	"git clone", "git fetch", "git ls-remote", "git pull", "git push", "git submodule",
	"go generate", "go run", "go test", "make", "npm", "npx", "pnpm", "sudo", "xargs", "yarn",
}

// KillGroup is the call by which a command's children can be killed with it.
const KillGroup = "syscall.Kill"

// Stdin is a file that blocks in the system call, so that neither Close nor a deadline ends a read.
const Stdin = "os.Stdin"
