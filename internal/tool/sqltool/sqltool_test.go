package sqltool_test

import (
	"context"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/test/tooltest"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/sqltext"
	"github.com/bridle/bridle/internal/tool/sqltool"
)

// shop is valid in both SQLite and PostgreSQL.
const shop = `
CREATE TABLE orders (id BIGINT PRIMARY KEY, amount NUMERIC(12, 2) CHECK (amount >= 0), paid BOOLEAN, day DATE,
	seen TIMESTAMP, extra JSON, note TEXT);
CREATE TABLE refunds (order_id BIGINT REFERENCES orders DEFERRABLE INITIALLY DEFERRED);
INSERT INTO orders VALUES (1, 89.99, TRUE, '2026-08-30', '2026-08-30 14:00:00', '{"n": 9007199254740993123}', '[1]'),
	(2, 5, FALSE, NULL, NULL, NULL, 'plain');`

const endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"

func open(t *testing.T, spec tool.Database) *sqltool.DB {
	t.Helper()
	spec.Name = "shop"
	db, err := sqltool.Open(spec, tooltest.Env())
	tooltest.Must(t, err)
	t.Cleanup(func() { tooltest.Must(t, db.Close()) })
	return db
}

func toolOf(t *testing.T, db *sqltool.DB, text string, spec tool.SQL) tool.Tool {
	t.Helper()
	var err error
	spec.Statements, err = sqltext.Parse(text)
	tooltest.Must(t, err)
	return db.Tool(spec)
}

func read(t *testing.T, db *sqltool.DB, text, want string) {
	t.Helper()
	tooltest.Want(t, toolOf(t, db, text, tool.SQL{}), tooltest.Read(`{}`), want)
}

func write(t *testing.T, db *sqltool.DB, text, args, want string) {
	t.Helper()
	tooltest.Want(t, toolOf(t, db, text, tool.SQL{}), tooltest.Write(args), want)
}

func wantUnchanged(t *testing.T, db *sqltool.DB) {
	t.Helper()
	read(t, db, "SELECT note, (SELECT count(*) FROM refunds) AS n FROM orders ORDER BY id", `[{"note":"[1]","n":0},{"note":"plain","n":0}]`)
}

func onBoth(t *testing.T, test func(*testing.T, *sqltool.DB)) {
	t.Run("sqlite", func(t *testing.T) { test(t, newSQLite(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, newPostgres(t, postgresURL(t))) })
}

func TestValuesComeBackAsTheyWere(t *testing.T) {
	onBoth(t, func(t *testing.T, db *sqltool.DB) {
		read(t, db, "SELECT * FROM orders WHERE id = 1",
			`[{"id":1,"amount":89.99,"paid":true,"day":"2026-08-30","seen":"2026-08-30 14:00:00","extra":{"n":9007199254740993123},"note":"[1]"}]`)
		read(t, db, "SELECT id FROM orders WHERE id = 3", `[]`)
		write(t, db, "INSERT INTO orders VALUES (:id, :amount, :paid, :day, :absent, :extra, :note) RETURNING *",
			`{"id": 9007199254740993123, "amount": 0.07, "paid": false, "day": "2026-01-02", "extra": [{"a": 0.10}], "note": "'); DROP TABLE orders; -- :id"}`,
			`[{"id":9007199254740993123,"amount":0.07,"paid":false,"day":"2026-01-02","seen":null,"extra":[{"a":0.10}],"note":"'); DROP TABLE orders; -- :id"}]`)
		write(t, db, "UPDATE orders SET note = :note WHERE id = :id OR id = :id + 9 RETURNING note", `{"id": 2.0, "note": ""}`, `[{"note":""}]`)
	})
}

func TestResultShapes(t *testing.T) {
	onBoth(t, func(t *testing.T, db *sqltool.DB) {
		asJSON := tool.SQL{One: true, JSON: []string{"note"}}
		tooltest.Want(t, toolOf(t, db, "SELECT note FROM orders WHERE id = 1", asJSON), tooltest.Read(`{}`), `{"note":[1]}`)
		tooltest.Want(t, toolOf(t, db, "SELECT note FROM orders WHERE id = 2", asJSON), tooltest.Read(`{}`), "harmless: ...valid JSON")
		tooltest.Want(t, toolOf(t, db, "SELECT id FROM orders", asJSON), tooltest.Read(`{}`), "harmless: ...no such column")
		read(t, db, "SELECT id, id FROM orders", "harmless: two columns are named...")
		write(t, db, "INSERT INTO refunds VALUES (1); UPDATE orders SET paid = TRUE", `{}`, `{"rows_changed":2}`)
		write(t, db, "DELETE FROM refunds; CREATE TABLE other (a TEXT)", `{}`, `{"rows_changed":0}`)
	})
}

func TestListsBindAsLists(t *testing.T) {
	onBoth(t, func(t *testing.T, db *sqltool.DB) {
		const none, first, both = `[]`, `[{"id":1}]`, `[{"id":1},{"id":2}]`
		for _, c := range []struct{ condition, list, want string }{
			{"id IN (:l)", `[1, 2.0, 9]`, both},
			{"note NOT IN (:l)", `["plain", "') OR TRUE --"]`, first},
			{"id IN (:l)", `[]`, none},
			{"day NOT IN (:l)", `[]`, both},
			{"NOT (day IN (:l))", `[]`, both},
			{"id IN (:l, 1)", `[]`, first},
			{"id IN (:l) AND id + 1 NOT IN (:l)", `[1, 3]`, first},
		} {
			subject := toolOf(t, db, "SELECT id FROM orders WHERE "+c.condition+" ORDER BY id", tool.SQL{})
			tooltest.Want(t, subject, tooltest.Read(`{"l": `+c.list+`}`), c.want)
		}
		write(t, db, "DELETE FROM orders WHERE id NOT IN (:keep)", `{"keep": [1, 7]}`, `{"rows_changed":1}`)
		read(t, db, "SELECT id FROM orders", first)
	})
}

func TestAWriteThatChangesNoRowIsNotDone(t *testing.T) {
	const miss, notDone = "UPDATE orders SET note = 'x' WHERE id = 3", "harmless: nothing was changed: no row matched"
	onBoth(t, func(t *testing.T, db *sqltool.DB) {
		for text, want := range map[string]string{
			miss:                             notDone,
			miss + " RETURNING id":           notDone,
			miss + "; SELECT id FROM orders": notDone,
			miss + "; DELETE FROM refunds":   notDone,
			"INSERT INTO orders (id) VALUES (1) ON CONFLICT DO NOTHING": notDone,
			"SELECT 1 AS n": `complaint: [{"n":1}]`,
		} {
			write(t, db, text, `{}`, want)
		}
		tooltest.Want(t, toolOf(t, db, miss, tool.SQL{NeedNotChange: true}), tooltest.Write(`{}`), `{"rows_changed":0}`)
		write(t, db, "DELETE FROM refunds; INSERT INTO refunds VALUES (1); SELECT * FROM refunds", `{}`, `[{"order_id":1}]`)
		write(t, db, miss, `{}`, notDone) // on a connection that has changed rows before
		write(t, db, miss+"; INSERT INTO refunds VALUES (2)", `{}`, `complaint: {"rows_changed":1}`)
		write(t, db, "DELETE FROM refunds; WITH a AS (SELECT 1) "+miss, `{}`, `complaint: {"rows_changed":0}`)
		write(t, db, "UPDATE orders SET note = 'y' WHERE id = 1 RETURNING id; INSERT INTO refunds VALUES (1)", `{}`, `{"rows_changed":1}`)
	})
}

func TestEveryFailureRollsBack(t *testing.T) {
	const rolledBack = "harmless: nothing was changed: ..."
	onBoth(t, func(t *testing.T, db *sqltool.DB) {
		for _, c := range []struct {
			last string
			spec tool.SQL
			want string
		}{
			{"UPDATE orders SET amount = -1", tool.SQL{}, rolledBack + "constraint"},
			{"INSERT INTO refunds VALUES (404)", tool.SQL{}, rolledBack + "constraint"}, // Found by the commit.
			{"SELECT * FROM gone", tool.SQL{}, rolledBack + "gone"},
			{"SELECT id FROM orders WHERE id = 3", tool.SQL{One: true}, "not found: no row matches"},
			{"SELECT id FROM orders", tool.SQL{One: true}, rolledBack + "several rows"},
			{"UPDATE orders SET note = 'x'", tool.SQL{One: true}, rolledBack + "several rows"},
			{"DELETE FROM orders WHERE id = 3; SELECT 1", tool.SQL{MustChange: true}, rolledBack + "statement 2 of 3 matched no row"},
		} {
			tooltest.Want(t, toolOf(t, db, "INSERT INTO refunds VALUES (1);"+c.last, c.spec), tooltest.Write(`{}`), c.want)
			wantUnchanged(t, db)
		}
	})
}

func TestAReadCannotWrite(t *testing.T) {
	onBoth(t, func(t *testing.T, db *sqltool.DB) {
		read(t, db, "UPDATE orders SET note = 'x' RETURNING id", "harmless: ...read")
		wantUnchanged(t, db)
	})
}

func TestALargeResultStopsAReadButNotAWrite(t *testing.T) {
	onBoth(t, func(t *testing.T, db *sqltool.DB) {
		read(t, db, endless, `cut: [{"i":1},...`)
		write(t, db, "UPDATE orders SET note = :note RETURNING note", `{"note": "`+strings.Repeat("x", 600)+`"}`, `cut: [{"note":"x...`)
		read(t, db, "SELECT count(*) AS n FROM orders WHERE length(note) = 600", `[{"n":2}]`)
	})
}

func TestAnEndlessWriteTimesOutHarmlessly(t *testing.T) {
	onBoth(t, func(t *testing.T, db *sqltool.DB) {
		wantUnchanged(t, db)
		// Before its first row, after it, and while rows keep coming.
		for _, filter := range []string{" WHERE i = 0", " WHERE i = 1", ""} {
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			subject := toolOf(t, db, "INSERT INTO refunds VALUES (1);"+endless+filter, tool.SQL{})
			tooltest.Match(t, tooltest.Outcome(ctx, subject, tooltest.Write(`{}`)), "temporary: ...the time ran out")
			cancel()
			wantUnchanged(t, db)
		}
		write(t, db, "INSERT INTO refunds VALUES (1)", `{}`, `{"rows_changed":1}`)
	})
}

func TestOneOfManyConditionalWritesWins(t *testing.T) {
	onBoth(t, func(t *testing.T, db *sqltool.DB) {
		pay := toolOf(t, db, "UPDATE orders SET paid = TRUE WHERE id = 2 AND NOT paid; INSERT INTO refunds VALUES (2)", tool.SQL{MustChange: true})
		var group sync.WaitGroup
		for range 16 {
			group.Go(func() {
				if got := tooltest.Outcome(t.Context(), pay, tooltest.Write(`{}`)); got != `{"rows_changed":1}` {
					tooltest.Match(t, got, "harmless: ...matched no row")
				}
				read(t, db, "SELECT * FROM refunds", `[{"order_id":2}]`)
			})
		}
		group.Wait()
	})
}

func TestOpenRefuses(t *testing.T) {
	for location, want := range map[string]string{
		"": "must be the path", ":memory:": "must be the path", "mysql://a": "must be the path", "${UNSET}": "UNSET",
		"postgres://u:hunter2@localhost:port/a": "malformed",
	} {
		_, err := sqltool.Open(tool.Database{Location: location}, tooltest.Env())
		if tooltest.Refused(t, err, want); err != nil && strings.Contains(err.Error(), "hunter2") {
			t.Errorf("the error shows the password: %v", err)
		}
	}
}
