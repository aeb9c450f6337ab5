package sqltext_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool/sqltext"
)

var accepted = map[string]string{
	"SELECT :a, :b, :a":                        "SELECT $1, $2, $1 [a b]",
	"; SELECT 1;; -- done\nSELECT :żółć; /**/": "SELECT 1 [] | SELECT $1 [żółć]",
	"SELECT 'it''s :a;', \"b:c;\", `:d;`":      "SELECT 'it''s :a;', \"b:c;\", `:d;` []",
	"SELECT [it's :a;] FROM t":                 "SELECT [it's :a;] FROM t []",
	`SELECT '\', :a`:                           `SELECT '\', $1 [a]`,
	`SELECT E'\' :a'';', :b`:                   `SELECT E'\' :a'';', $1 [b]`,
	"SELECT 1 -- :a; ?\n, /* :b; ' */ :c":      "SELECT 1 -- :a; ?\n, /* :b; ' */ $1 [c]",
	"SELECT :a::int, b::text":                  "SELECT $1::int, b::text [a]",
	"SELECT $$:a;$$, $t$ $$ :b $t$, c$1":       "SELECT $$:a;$$, $t$ $$ :b $t$, c$1 []",
	"SELECT ARRAY [[:a,:b]], t[1:n], t[:2]":    "SELECT ARRAY [[$1,$2]], t[1:n], t[:2] [a b]",
	"SELECT j ? :k, j ?| k, j @? 'p', a<@b":    "SELECT j ? $1, j ?| k, j @? 'p', a<@b [k]",
	"SELECT CASE WHEN a THEN 1 END LIMIT:n":    "SELECT CASE WHEN a THEN 1 END LIMIT $1 [n]",
	"SET LOCAL ROLE shop; SELECT f(a := 1)":    "SET LOCAL ROLE shop [] | SELECT f(a := 1) []",
}

var refused = map[string]string{
	"":                             "no SQL statement",
	" ; -- nothing":                "no SQL statement",
	"begin; SELECT 1":              "BEGIN is not allowed",
	"SELECT 1; /* x */ Commit":     "COMMIT is not allowed",
	"END":                          "one transaction",
	"ROLLBACK TO a":                "one transaction",
	"SAVEPOINT a":                  "one transaction",
	"PREPARE TRANSACTION 'a'":      "one transaction",
	"PREPARE a AS SELECT 1":        "outlast",
	"SET TRANSACTION READ WRITE":   "SET LOCAL",
	"ATTACH 'a.db' AS a":           "own entry",
	"PRAGMA query_only = 0":        "init file",
	"VACUUM":                       "command tool",
	"SELECT 1 WHERE a = ?":         "write :name",
	"SELECT 1 WHERE a LIKE ? OR b": "write :name",
	"INSERT INTO t VALUES (?, ?)":  "write :name",
	"SELECT ?1":                    "?1 names no argument",
	"SELECT $1":                    "$1 names no argument",
	"SELECT :1":                    ":1 names no argument",
	"SELECT $a":                    "$a names no argument",
	"SELECT 1 WHERE a=@a":          "@a names no argument",
	"SELECT 'a":                    "not closed",
	`SELECT E'a\'`:                 "not closed",
	"SELECT $a$ b $$":              "not closed",
	"SELECT 1 /*/":                 "not closed",
	"SELECT /* /* */ */ 1":         "read differently",
	"SELECT 1\x00":                 "NUL",
}

func TestParse(t *testing.T) {
	for text, want := range accepted {
		statements, err := sqltext.Parse(text)
		var got []string
		for _, statement := range statements {
			numbered, values, _ := statement.Bind(sqltext.PostgreSQL, exact.NewObject())
			names := exact.NewObject(values...).Names()
			got = append(got, fmt.Sprint(numbered, " ", names))
		}
		if err != nil || strings.Join(got, " | ") != want {
			t.Errorf("%q gave %q, %v; want %q", text, got, err, want)
		}
	}
}

var lists = exact.MustParse(`{"a": ["x", 2], "none": [], "n": 1, "deep": [[1]]}`)

func TestListsAreSpreadInAnIn(t *testing.T) {
	for text, want := range map[string]string{
		"SELECT :n IN (:a), :a":                            `SELECT $1 IN ($2, $3), $4 [1,"x",2,["x",2]]`,
		"SELECT b in(:n)":                                  `SELECT b in($1) [1]`,
		"SELECT b IN (:none), b NOT /* x */ IN ( :none )":  `SELECT b = ANY ('{}'), b <> /* x */ ALL (  '{}') []`,
		"SELECT b IN (:none, f(1, 2), :none, :a, :none)":   `SELECT b IN ( f(1, 2) , $1, $2 ) ["x",2]`,
		"SELECT b IN (SELECT c FROM t WHERE c IN (:a))":    `SELECT b IN (SELECT c FROM t WHERE c IN ($1, $2)) ["x",2]`,
		"SELECT b IN (SELECT value FROM json_each(:a)), 1": `SELECT b IN (SELECT value FROM json_each($1)), 1 [["x",2]]`,
		"SELECT b IN (lower(:a))":                          "a is a list, and would be compared as one value; the tool's SQL must say IN (:a), or cast it",
		"SELECT b IN (SELECT :a)":                          "a is a list, and would be compared as one value; the tool's SQL must say IN (:a), or cast it",
		"SELECT b IN (:deep)":                              "deep holds a list, which IN cannot compare; give it text, numbers, or true or false",
	} {
		statements, err := sqltext.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		got, values, err := statements[0].Bind(sqltext.PostgreSQL, lists)
		bound := exact.NewArray()
		for _, field := range values {
			bound.Items = append(bound.Items, field.Value)
		}
		if got += " " + bound.String(); err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestKinds(t *testing.T) {
	for text, want := range map[string]sqltext.Kind{
		"update t set a = 1":                                        sqltext.Change,
		"WITH a AS (SELECT 1) DELETE FROM t":                        sqltext.Change,
		"WITH a AS (DELETE FROM t RETURNING b) SELECT 1":            sqltext.Change,
		"WITH a AS (SELECT (replace(b, 1, 2))) SELECT 1 FOR UPDATE": sqltext.Query,
		"CALL refund(1)":                                            sqltext.Query,
		"SET LOCAL ROLE shop":                                       sqltext.Setup,
		"SELECT pg_notify('a', 'b')":                                sqltext.Notify,
		"CREATE TABLE t (a TEXT)":                                   sqltext.Other,
	} {
		if statements, err := sqltext.Parse(text); err != nil || statements[0].Kind != want {
			t.Errorf("%s gave %v, %v", text, statements, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range refused {
		if _, err := sqltext.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v; want an error with %q", text, err, want)
		}
	}
}

// Each statement is a piece of the text, reads the same when it stands alone, and gets no value in its text.
func FuzzParse(f *testing.F) {
	for _, seeds := range []map[string]string{accepted, refused} {
		for text := range seeds {
			f.Add(text)
		}
	}
	f.Add("SELECT b NOT IN (:none, :a, f(:n)) OR b IN (:none)")
	f.Fuzz(func(t *testing.T, text string) {
		statements, _ := sqltext.Parse(text)
		for _, statement := range statements {
			again, err := sqltext.Parse(statement.Text)
			if !strings.Contains(text, statement.Text) || err != nil || !reflect.DeepEqual(again, []sqltext.Statement{statement}) {
				t.Fatalf("%q of %q reads as %v, %v", statement.Text, text, again, err)
			}
			if bound, _, _ := statement.Bind(sqltext.PostgreSQL, lists); strings.Count(bound, "x") > strings.Count(text, "x") {
				t.Fatalf("%q is bound as %q", text, bound)
			}
		}
	})
}

func TestAListIsRefusedWhereItWouldBeComparedWhole(t *testing.T) {
	for text, isMeant := range map[string]bool{
		"DELETE FROM t WHERE b <> :a":                              false,
		"DELETE FROM t WHERE :a != b":                              false,
		"DELETE FROM t WHERE b IS NOT :a":                          false,
		"DELETE FROM t WHERE b NOT LIKE '%' || :a":                 false,
		"DELETE FROM t WHERE b <> lower((:a))":                     false,
		"DELETE FROM t WHERE b <> (SELECT :a)":                     false,
		"DELETE FROM t WHERE instr(:a, b) = 0":                     false,
		"UPDATE t SET gone = b <> :a":                              false,
		"SELECT b = :a FROM t":                                     false,
		"DELETE FROM t WHERE :a IS NULL OR b <> ALL(:a)":           true,
		"DELETE FROM t WHERE b @> :a OR b = :a::text[]":            true,
		"DELETE FROM t WHERE json_array_length(:a) = 0":            true,
		"UPDATE t SET b = :a, c = coalesce(:a, c) WHERE d":         true,
		"INSERT INTO t (b, c) VALUES (1, :a)":                      true,
		"INSERT INTO t SELECT :a ON CONFLICT DO UPDATE SET b = :a": true,
		"SELECT * FROM refund(:a)":                                 true,
	} {
		statements, err := sqltext.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if _, _, err := statements[0].Bind(sqltext.SQLite, lists); (err == nil) != isMeant {
			t.Errorf("%s gave %v", text, err)
		}
	}
}
