package models

import (
	"path"
	"slices"
	"strings"
	"time"
)

// ForTests reports whether a package is made for tests. Other code may import it too.
func ForTests(pkg string) bool { return isUnder(pkg, testPackages) }

var testPackages = []string{
	"testing", "net/http/httptest", "github.com/stretchr/testify", "github.com/onsi/ginkgo", "github.com/onsi/gomega", "gopkg.in/check.v1",
	"github.com/golang/mock", "go.uber.org/mock",
}

// KeepsRunningTest reports whether a package finds the running test by itself, so that its functions work only within one.
func KeepsRunningTest(pkg string) bool {
	return isUnder(pkg, []string{"github.com/onsi/ginkgo", "github.com/onsi/gomega"})
}

// IsTest reports whether a type stands for a running test, although it has no method to end one.
func IsTest(typeName string) bool {
	return slices.Contains([]string{"testing.M", "testing.PB", testify + "/assert.TestingT", testify + "/mock.Mock"}, typeName)
}

// IsCommand reports whether a type is what a command-line framework gives to the function that runs a command.
func IsCommand(typeName string) bool { return slices.Contains(commandTypes, typeName) }

var commandTypes = []string{
	"github.com/spf13/cobra.Command", "github.com/urfave/cli.Context", "github.com/urfave/cli/v2.Context", "github.com/urfave/cli/v3.Command",
}

// DialsAtOnce reports whether the network or address of a dial is one that waits for no peer: datagrams, or this machine.
func DialsAtOnce(text string) bool {
	return slices.ContainsFunc([]string{"udp", "udp4", "udp6", "unix", "unixgram", "unixpacket", "localhost", "127.0.0.1", "[::1]"}, func(local string) bool {
		return text == local || strings.HasPrefix(text, local+":")
	})
}

// IsQuickTool reports whether a command line, of which these are the first words, only asks this machine a question.
func IsQuickTool(words []string) bool {
	line := strings.Join(words, " ") + " "
	return slices.ContainsFunc(quickTools, func(tool string) bool { return strings.HasPrefix(line, tool+" ") })
}

var quickTools = []string{
	"getconf", "hostname", "id", "nproc", "sw_vers", "uname", "which", "whoami",
	"git config", "git rev-parse", "git symbolic-ref", "git version", "go env", "go version",
}

// LimitsOf returns the fields of a method's receiver that limit how long a call takes, or nil.
func LimitsOf(method string) []string { return limits[Owner(method)] }

var limits = map[string][]string{
	HTTPClient: {ClientTimeout},
	Dialer:     {DialerTimeout, Dialer + ".Deadline"},
}

// RunsInTransaction reports whether a method may be ended by the context with which its transaction was begun.
func RunsInTransaction(method string) bool {
	return Owner(method) == "database/sql.Tx" || Owner(method) == "database/sql.Stmt"
}

// Serve is the call that passes a request on to a handler.
const Serve = "net/http.Handler.ServeHTTP"

// Kill is the call that ends a process with no help from it.
const Kill = "os.Process.Kill"

// OwnCancel is the field that holds how a command is asked to stop. A command that then exits with success fails with its context's error.
const OwnCancel = "os/exec.Cmd.Cancel"

// StopsPool reports whether a pool that Drains drops the tasks that it is given after this call.
func StopsPool(name string) bool {
	return name == pond+".BasePool.Stop" || name == pond+".BasePool.StopAndWait"
}

// IsRollback reports whether a method abandons a transaction, which by convention it does even under an ended context.
func IsRollback(name string) bool { return Member(name) == "Rollback" }

// Unlocks reports whether a function, by convention, gives back a lock or a lease.
func Unlocks(name string) bool {
	member := strings.ToLower(Member(name))
	return strings.HasPrefix(member, "unlock") || strings.HasPrefix(member, "release")
}

// Accepts reports whether a call takes the next connection from a listener.
func (m Model) Accepts() bool { return m.Has(Reads) && m.Has(Opens) }

// IsShell reports whether a program is a shell, which starts others to do its work.
func IsShell(program string) bool {
	return slices.Contains([]string{"sh", "bash", "dash", "zsh", "cmd", "cmd.exe", "powershell", "pwsh"}, path.Base(program))
}

// Unit returns the unit in which a method of time.Duration counts, or zero.
func Unit(method string) time.Duration { return units[method] }

var units = map[string]time.Duration{
	"time.Duration.Nanoseconds":  time.Nanosecond,
	"time.Duration.Microseconds": time.Microsecond,
	"time.Duration.Milliseconds": time.Millisecond,
}

// HasLazyRows reports whether a package belongs to a library whose Rows and Row are fetched as they are read, under the query's context.
func HasLazyRows(pkg string) bool {
	return isUnder(pkg, []string{"database/sql", "github.com/jmoiron/sqlx", "github.com/jackc/pgx"})
}

// AdvancesRows reports whether a method moves to a query's next row. It gives false at the end, and also once the context has ended.
func AdvancesRows(method string) bool {
	return strings.HasSuffix(method, ".Rows.Next") && HasLazyRows(PackageOf(method))
}

func isUnder(pkg string, roots []string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(pkg+"/", root+"/") })
}

// IsStatement reports whether a call is one to a database, most of which are over in an instant.
func IsStatement(name string) bool { return PackageOf(name) == "database/sql" }

// OnlySetsUp reports whether a call to a database only makes ready for the statements that do the work.
func OnlySetsUp(name string) bool {
	return name == "database/sql.DB.Begin" || name == "database/sql.DB.Prepare"
}

// Ping is the call that only checks the connection to a database.
const Ping = "database/sql.DB.Ping"

// OpensEmbedded reports whether a call, with this driver, opens a database that runs within the process.
func OpensEmbedded(name, driver string) bool {
	return name == "database/sql.Open" && slices.Contains([]string{"sqlite", "sqlite3", "duckdb"}, driver)
}

// IsLimitedBySystem reports whether a call is a dial or a lookup, which the operating system gives up within minutes.
func IsLimitedBySystem(name string) bool { return PackageOf(name) == "net" }

// Invoker is the type by which an interceptor of a gRPC client makes the call.
const Invoker = "google.golang.org/grpc.UnaryInvoker"

// LimitsEveryCall reports whether a function makes an interceptor that gives the calls of a gRPC client a timeout.
func LimitsEveryCall(name string) bool {
	return name == "github.com/grpc-ecosystem/go-grpc-middleware/v2/interceptors/timeout.UnaryClientInterceptor"
}
