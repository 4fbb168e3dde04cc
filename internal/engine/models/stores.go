package models

import "strings"

// IsDatabase reports whether a call goes to a database's client.
func IsDatabase(name string) bool { return isUnder(PackageOf(name), databasePackages) }

var databasePackages = []string{
	"database/sql", "github.com/jackc/pgx", "github.com/jmoiron/sqlx", "github.com/uptrace/bun", "go.mongodb.org/mongo-driver",
}

// IsCache reports whether a call goes to a cache's client, which limits each command by default.
func IsCache(name string) bool { return isOfRedis(name) }

// Executes reports whether a method, by the convention of database/sql, runs a statement for its effect and not for rows.
func Executes(name string) bool { return strings.HasPrefix(Member(name), "Exec") }

// Placeholder is the context by which an author says that the right one is yet to be passed.
const Placeholder = "context.TODO"

// WaitsForData reports whether a cache's command blocks until there is something to read, past its client's timeout.
func WaitsForData(name string) bool {
	switch Member(name) {
	case "BLPop", "BRPop", "BLMPop", "BLMove", "BRPopLPush", "BZPopMin", "BZPopMax", "BZMPop", "XRead", "XReadGroup", "Receive", "ReceiveMessage":
		return true
	}
	return false
}

// IsTransaction reports whether a type is a database's transaction.
func IsTransaction(typeName string) bool { return Member(typeName) == "Tx" && IsDatabase(typeName) }
