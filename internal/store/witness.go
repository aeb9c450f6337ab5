package store

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/jackc/pgx/v5/pgconn"
)

// A witness knows something of a store from outside it, which a restored copy contradicts.
type witness interface {
	// prepare comes before read, where something is to be recorded.
	prepare() error
	// read is asked inside a transaction.
	read(ctx context.Context, c *connection) (position, error)
	// remember is told of a commit that cannot be lost. If it fails, the witness only knows less.
	remember(progress)
}

// progress is how far a store has come. Each restore that is noticed begins a new era.
type progress struct{ Era, Rows int64 }

func (p progress) isPast(other progress) bool {
	return p.Era > other.Era || (p.Era == other.Era && p.Rows > other.Rows)
}

// position is where a store is, and how far it has come.
type position struct {
	// place has parts between slashes. One that could not be read is empty.
	place string
	progress
}

func (s position) isAt(place string) bool {
	ours, theirs := strings.Split(s.place, "/"), strings.Split(place, "/")
	for i := range min(len(ours), len(theirs)) {
		if ours[i] != theirs[i] && ours[i] != "" && theirs[i] != "" {
			return false
		}
	}
	return len(ours) == len(theirs)
}

// fileWitness is a small file beside a SQLite store, which a backup of the database leaves behind. It has a random
// name for the place, and then the progress twice, so that a read during a write can be told.
type fileWitness struct{ database string }

const (
	placeBytes    = 16
	progressBytes = 16
)

func (w fileWitness) path() string { return w.database + "-witness" }

func (w fileWitness) prepare() error {
	file, err := os.OpenFile(w.path(), os.O_WRONLY, 0) // One that could not be written would silently fall behind.
	if err == nil {
		return file.Close()
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	database, err := os.Stat(w.database)
	if err != nil {
		return err
	}
	return createOnce(w.path(), rand.Text()[:placeBytes], database)
}

func (w fileWitness) read(context.Context, *connection) (position, error) {
	file, err := os.Open(w.path())
	if err != nil {
		return position{}, err
	}
	defer file.Close()
	var content [placeBytes + 2*progressBytes]byte
	if _, err := file.Read(content[:]); err != nil && !errors.Is(err, io.EOF) {
		return position{}, err
	}
	seen := position{place: hex.EncodeToString(content[:placeBytes])}
	if once, again := content[placeBytes:][:progressBytes], content[placeBytes+progressBytes:]; bytes.Equal(once, again) {
		_, err = binary.Decode(once, binary.BigEndian, &seen.progress)
	}
	return seen, err
}

func (w fileWitness) remember(p progress) {
	file, err := os.OpenFile(w.path(), os.O_WRONLY, 0)
	if err != nil {
		return
	}
	defer file.Close()
	once, _ := binary.Append(nil, binary.BigEndian, p)
	_, _ = file.WriteAt(bytes.Repeat(once, 2), placeBytes)
}

// serverWitness goes by what PostgreSQL numbers anew in a restore, and by this process's own memory.
type serverWitness struct {
	// place is "" when it must be read again: there is a new connection, or the table is another. The writer guards both.
	place string
	table int64

	mu       sync.Mutex
	furthest progress
}

func (*serverWitness) prepare() error { return nil }

// placeParts change with the cluster, with a recovery to an earlier time or a failover, with the database, and with the table.
var placeParts = []string{
	"(SELECT system_identifier FROM pg_control_system())",
	"left(pg_walfile_name(pg_current_wal_lsn()), 8)",
	"(SELECT oid FROM pg_database WHERE datname = current_database())",
	"'instance'::regclass::oid",
}

func (w *serverWitness) read(ctx context.Context, c *connection) (position, error) {
	if w.place != "" {
		return position{w.place, w.reached()}, nil
	}
	parts := make([]string, len(placeParts))
	for i, part := range placeParts {
		var err error
		parts[i], err = readPlacePart(ctx, c, part)
		if err != nil {
			return position{}, err
		}
	}
	w.place = strings.Join(parts, "/")
	return position{w.place, w.reached()}, nil
}

// readPlacePart returns "" for a part that the server withholds.
func readPlacePart(ctx context.Context, c *connection, part string) (string, error) {
	if err := c.script(ctx, "SAVEPOINT place"); err != nil {
		return "", err
	}
	var value string
	err := c.conn.QueryRowContext(ctx, "SELECT ("+part+")::text").Scan(&value)
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok && isWithheld[refusal.Code] {
		return "", c.script(ctx, "ROLLBACK TO place")
	}
	return value, err
}

// isWithheld has the codes with which a hosted service may refuse a function: no right, not supported, not set up, unknown.
var isWithheld = map[string]bool{"42501": true, "0A000": true, "55000": true, "42883": true}

func (w *serverWitness) remember(p progress) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if p.isPast(w.furthest) {
		w.furthest = p
	}
}

func (w *serverWitness) reached() progress {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.furthest
}
