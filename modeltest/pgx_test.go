package modeltest

import (
	"context"
	"errors"
	"net"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgproto3"

	"github.com/cancellint/cancellint/internal/engine/models"
)

const pgxPath = "github.com/jackc/pgx/v5"

// connectPgx connects to a server in memory.
func connectPgx(t *testing.T) *pgx.Conn {
	config, err := pgx.ParseConfig("host=127.0.0.1 user=test sslmode=disable default_query_exec_mode=simple_protocol")
	check(t, err)
	config.DialFunc = func(context.Context, string, string) (net.Conn, error) {
		client, server := net.Pipe()
		t.Cleanup(func() { server.Close() })
		go servePostgres(server)
		return client, nil
	}
	conn, err := pgx.ConnectConfig(t.Context(), config)
	check(t, err)
	return conn
}

// servePostgres completes every statement but a SELECT, which stalls after its first row.
func servePostgres(conn net.Conn) {
	defer conn.Close()
	backend := pgproto3.NewBackend(conn, conn)
	opening, _ := backend.ReceiveStartupMessage()
	if _, ok := opening.(*pgproto3.StartupMessage); !ok {
		return
	}
	ready := &pgproto3.ReadyForQuery{TxStatus: 'I'}
	backend.Send(&pgproto3.AuthenticationOk{})
	backend.Send(&pgproto3.ParameterStatus{Name: "standard_conforming_strings", Value: "on"})
	backend.Send(&pgproto3.ParameterStatus{Name: "client_encoding", Value: "UTF8"})
	backend.Send(ready)
	for backend.Flush() == nil {
		message, _ := backend.Receive()
		switch query, ok := message.(*pgproto3.Query); {
		case !ok:
			return
		case strings.HasPrefix(query.String, "SELECT"):
			backend.Send(&pgproto3.RowDescription{Fields: []pgproto3.FieldDescription{{Name: []byte("n")}}})
			backend.Send(&pgproto3.DataRow{Values: [][]byte{[]byte("1")}})
		default:
			backend.Send(&pgproto3.CommandComplete{CommandTag: []byte("OK")})
			backend.Send(ready)
		}
	}
}

func TestPgxExecFailsUnderAnEndedContext(t *testing.T) {
	expectTraits(t, pgxPath+".Conn.Exec", models.Remote)
	if _, err := connectPgx(t).Exec(endedContext(t), "DELETE"); !errors.Is(err, context.Canceled) {
		t.Errorf("Exec returned %v, want the context's error", err)
	}
}

func TestPgxRowsStopShortWhenTheirContextEnds(t *testing.T) {
	if !models.AdvancesRows(pgxPath + ".Rows.Next") {
		t.Error("the rows are not modelled as fetched while they are read")
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	rows, err := connectPgx(t).Query(ctx, "SELECT")
	check(t, err)
	defer rows.Close()
	if !rows.Next() {
		t.Fatal(rows.Err())
	}
	cancel()
	if rows.Next() || !errors.Is(rows.Err(), context.Canceled) {
		t.Errorf("the rows have the error %v, want the context's", rows.Err())
	}
}

func TestWhichPgxResultsEndWithTheirContext(t *testing.T) {
	for name, start := range map[string]func(context.Context, *testing.T) (finish func() error){
		"SendBatch": func(ctx context.Context, t *testing.T) func() error {
			var batch pgx.Batch
			batch.Queue("SELECT")
			return connectPgx(t).SendBatch(ctx, &batch).Close
		},
		"Begin": func(ctx context.Context, t *testing.T) func() error {
			tx, err := connectPgx(t).Begin(ctx)
			check(t, err)
			return func() error { return tx.Commit(t.Context()) }
		},
	} {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			finish := start(ctx, t)
			cancel()
			expectBound(t, pgxPath+".Conn."+name, finish())
		})
	}
}

func TestPgxRollbackAbandonsItsTransactionUnderAnEndedContext(t *testing.T) {
	if !models.IsRollback(pgxPath + ".Tx.Rollback") {
		t.Error("Rollback is not modelled as one")
	}
	conn := connectPgx(t)
	tx, err := conn.Begin(t.Context())
	check(t, err)
	if err := tx.Rollback(endedContext(t)); err != nil && !conn.IsClosed() {
		t.Errorf("Rollback returned %v, and left its connection open", err)
	}
}
