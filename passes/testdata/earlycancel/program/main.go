package main

import (
	"context"
	"database/sql"
	"log"
	"time"
)

var db *sql.DB

// The read fails in main as it does anywhere. The goroutine would end with the process anyway.
func main() {
	query, cancelQuery := context.WithTimeout(context.Background(), time.Second)
	row := db.QueryRowContext(query, "SELECT 1")
	cancelQuery() // want `before the result.*earlycancel`
	log.Print(row.Scan(new(int)))

	ping, cancelPing := context.WithTimeout(context.Background(), time.Second)
	defer cancelPing()
	go func() { log.Print(db.PingContext(ping)) }()
}
