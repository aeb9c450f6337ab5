package testkit

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Postgres returns the URL of an empty database, and skips the test if no server is named.
// It also moves the test to an empty folder, in which a store on that database keeps its key.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv("BRIDLE_TEST_POSTGRES")
	if server == "" {
		t.Skip("set BRIDLE_TEST_POSTGRES to the URL of a PostgreSQL server to run this")
	}
	name := "test_" + strings.ToLower(rand.Text())
	Administer(t, "CREATE DATABASE "+name)
	t.Cleanup(func() { Administer(t, "DROP DATABASE "+name+" WITH (FORCE)") })
	t.Chdir(t.TempDir())
	location, err := url.Parse(server)
	Check(t, err)
	location.Path = "/" + name
	return location.String()
}

// Administer runs a statement on the PostgreSQL server, from outside any test's database.
func Administer(t testing.TB, statement string) {
	t.Helper()
	ctx := context.Background() // The test's own has ended by the time that it cleans up.
	conn, err := pgx.Connect(ctx, os.Getenv("BRIDLE_TEST_POSTGRES"))
	Check(t, err)
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, statement)
	Check(t, err)
}
