package sqltool_test

import (
	"bytes"
	"context"
	"crypto/rand"
	"io"
	"net"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/sqltool"
)

// postgresURL leads to a copy of the shop, in a schema of the test's own.
func postgresURL(t *testing.T) url.URL {
	t.Helper()
	server := os.Getenv("BRIDLE_TEST_POSTGRES")
	if server == "" {
		t.Skip("set BRIDLE_TEST_POSTGRES to the URL of a PostgreSQL server to run this")
	}
	schema := "tool_" + strings.ToLower(rand.Text())
	conn, err := pgx.Connect(t.Context(), server)
	tooltest.Must(t, err)
	t.Cleanup(func() {
		// This would wait for ever on the locks of a statement that timed out and was left running.
		_, err := conn.Exec(context.Background(), "DROP SCHEMA "+schema+" CASCADE")
		tooltest.Must(t, err)
		tooltest.Must(t, conn.Close(context.Background()))
	})
	_, err = conn.Exec(t.Context(), "CREATE SCHEMA "+schema+"; SET search_path = "+schema+";"+shop)
	tooltest.Must(t, err)
	location, err := url.Parse(server)
	tooltest.Must(t, err)
	location.RawQuery = strings.TrimPrefix(location.RawQuery+"&search_path="+schema, "&")
	return *location
}

func newPostgres(t *testing.T, location url.URL) *sqltool.DB {
	t.Helper()
	return open(t, tool.Database{Location: location.String()})
}

func TestPostgresValues(t *testing.T) {
	db := newPostgres(t, postgresURL(t))
	query(t, db, `SELECT :n::numeric AS n, 'NaN'::float8 AS f, :j::jsonb AS j, :j::jsonb ? 'a' AS has, to_json(ARRAY[:i::int]) AS l`,
		`{"n": 12345678901234567890.123456789012345, "j": {"a": 1}, "i": 7}`,
		`[{"n":12345678901234567890.123456789012345,"f":"NaN","j":{"a":1},"has":true,"l":[7]}]`)
}

func query(t *testing.T, db *sqltool.DB, text, args, want string) {
	t.Helper()
	tooltest.Want(t, toolOf(t, db, text, tool.SQL{}), tooltest.Read(args), want)
}

func TestAListIsAnArrayWherePostgresExpectsOne(t *testing.T) {
	db := newPostgres(t, postgresURL(t))
	query(t, db, "SELECT id FROM orders WHERE id = ANY(:l)", `{"l": [2, 9]}`, `[{"id":2}]`)
	query(t, db, "SELECT count(*) AS n FROM orders WHERE note <> ALL(:l)", `{"l": []}`, `[{"n":2}]`)
	for kind, list := range map[string]string{
		"text[]": `["a,b","\"}\\","NULL",null,""]`, "int[]": `[[1,2],[3,4]]`, "json[]": `["a",[1],{"b":2}]`, "json": `["a",1]`,
	} {
		query(t, db, "SELECT to_json(:l::"+kind+") AS l", `{"l": `+list+`}`, `[{"l":`+list+`}]`)
	}
}

func TestPostgresSaysWhetherAnyRowChanged(t *testing.T) {
	const miss, notDone = "UPDATE orders SET note = 'x' WHERE id = 3", "harmless: nothing was changed: no row matched"
	db := newPostgres(t, postgresURL(t))
	write(t, db, `CREATE FUNCTION pay(n bigint) RETURNS boolean LANGUAGE plpgsql AS
		$$ BEGIN UPDATE orders SET paid = TRUE WHERE id = n AND NOT paid; RETURN FOUND; END $$`, `{}`, `{"rows_changed":0}`)
	write(t, db, "SELECT pay(2)", `{}`, `[{"pay":true}]`)
	write(t, db, "SELECT pay(2)", `{}`, `complaint: [{"pay":false}]`)
	write(t, db, "SET LOCAL transaction_isolation = 'serializable'; SELECT id FROM orders FOR UPDATE;"+miss, `{}`, notDone)
	write(t, db, miss+"; NOTIFY shop", `{}`, notDone)
	write(t, db, "NOTIFY shop", `{}`, `{"rows_changed":0}`)
	write(t, db, "WITH u AS ("+miss+" RETURNING id) SELECT count(*) AS n FROM u", `{}`, notDone)
	write(t, db, "WITH u AS (DELETE FROM orders RETURNING id) SELECT count(*) AS n FROM u", `{}`, `[{"n":2}]`)
}

func TestAConflictOrAStandbyIsTemporary(t *testing.T) {
	db := newPostgres(t, postgresURL(t))
	write(t, db, "DO $$ BEGIN RAISE serialization_failure; END $$", `{}`, "temporary: nothing was changed: ...40001")
	write(t, db, "SET LOCAL transaction_read_only = on; DELETE FROM refunds", `{}`, "temporary: nothing was changed: ...25006")
}

// cutAt relays connections to the server. It passes on the message that holds word, waits for the server to act on
// it, and hangs up without the answer.
func cutAt(t *testing.T, location url.URL, word string) url.URL {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	tooltest.Must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	target := location.Host
	go func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			if server, err := new(net.Dialer).DialContext(t.Context(), "tcp", target); err == nil {
				go relay(client, server, word)
			}
		}
	}()
	query := location.Query()
	query.Set("sslmode", "disable")
	location.Host, location.RawQuery = listener.Addr().String(), query.Encode()
	return location
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(data []byte) (int, error) { return f(data) }

func relay(client, server net.Conn, word string) {
	defer client.Close()
	defer server.Close()
	seen := make(chan struct{}, 1)
	go func() {
		defer server.Close()
		_, _ = io.Copy(writerFunc(func(data []byte) (int, error) {
			if bytes.Contains(data, []byte(word)) {
				seen <- struct{}{}
			}
			return server.Write(data)
		}), client)
	}()
	_, _ = io.Copy(writerFunc(func(data []byte) (int, error) {
		if len(seen) > 0 {
			return 0, io.ErrClosedPipe
		}
		return client.Write(data)
	}), server)
}

func TestALostConnectionIsUnclearOnlyAtTheCommit(t *testing.T) {
	const refund = "INSERT INTO refunds VALUES (1)"
	location := postgresURL(t)
	direct := newPostgres(t, location)
	write(t, newPostgres(t, cutAt(t, location, "INSERT")), refund, `{}`, "temporary: nothing was changed: the connection to the database was lost")
	wantUnchanged(t, direct)
	write(t, newPostgres(t, cutAt(t, location, "COMMIT")), refund, `{}`, "unclear: the database did not confirm the commit...")
	read(t, direct, "SELECT * FROM refunds", `[{"order_id":1}]`)
}

func TestConnectionErrorsNameNoServer(t *testing.T) {
	const unopened = "the database shop could not be opened: its server "
	location := postgresURL(t)
	write(t, newPostgres(t, cutAt(t, location, "user")), "SELECT 1", `{}`, "temporary: "+unopened+"could not be reached")
	location.Path = "/bridle_no_such_database"
	write(t, newPostgres(t, location), "SELECT 1", `{}`, "harmless: "+unopened+"has no database of that name")
}
