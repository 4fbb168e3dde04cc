package models

import (
	"slices"
	"strings"
)

// OnlyFetches reports whether a call to another process leaves that as it was, whatever its arguments.
func OnlyFetches(name string) bool {
	switch PackageOf(name) {
	case "net/http":
		return Member(name) == "Get" || Member(name) == "Head"
	case "database/sql":
		return slices.Contains([]string{"Ping", "PingContext", "PrepareContext", "BeginTx"}, Member(name))
	}
	return Owner(name) == "net.Resolver"
}

// IsQuery reports whether a call runs a statement that gives rows. Its text says whether it also writes.
func IsQuery(name string) bool {
	return PackageOf(name) == "database/sql" && strings.HasPrefix(Member(name), "Query")
}

// ChangesOutside reports whether a call of the standard library that is not Remote changes files, a database or a mailbox.
func ChangesOutside(name string) bool { return slices.Contains(changeOutside, name) }

var changeOutside = []string{
	"database/sql.Tx.Commit", "io/ioutil.WriteFile", "net/smtp.SendMail", "os/exec.Cmd.Start",
	"os.Create", "os.Link", "os.Mkdir", "os.MkdirAll", "os.OpenFile", "os.Remove", "os.RemoveAll",
	"os.Rename", "os.Symlink", "os.Truncate", "os.WriteFile",
}
