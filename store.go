package bridle

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"

	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/core/ledger"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/runtime"
	"github.com/bridle/bridle/internal/store"
)

// Store is a ledger. Goroutines, processes and the bridle command can all use one at the same time.
type Store struct {
	ledger *store.Store
	path   string
}

// Open opens the store at path, a SQLite file or a postgres:// URL, and creates it if it is missing.
// The signing key is $BRIDLE_SIGNING_KEY, or else a key file beside the store or, for a URL, in .bridle/.
func Open(ctx context.Context, path string) (*Store, error) {
	if path == "" {
		return nil, errors.New("the store has no path; give one like .bridle/ledger.db")
	}
	opened, err := store.Open(ctx, path, store.Options{Create: true, SigningKey: os.Getenv(store.KeyVariable)})
	if err != nil {
		return nil, err
	}
	if !store.IsServer(path) {
		path = runtime.Absolute(path)
	}
	return &Store{opened, path}, nil
}

// Close closes the store. Call it once the agents that use it have returned.
func (s *Store) Close() error { return s.ledger.Close() }

// Read returns a run as it stands.
func (s *Store) Read(ctx context.Context, run string) (Run, error) {
	_, found, err := journal.OpenRun(ctx, s.ledger, run)
	return s.report(found, err)
}

// Approvals returns the requests of all agents that can be answered now, oldest first.
func (s *Store) Approvals(ctx context.Context) ([]Approval, error) {
	open := []Approval{}
	for approval, err := range view.Inbox(ctx, s.ledger) {
		if err != nil {
			return nil, err
		}
		open = append(open, publicApproval(approval))
	}
	return open, nil
}

// Export writes the whole ledger as JSON, for `bridle ledger verify FILE` and the other verifiers.
func (s *Store) Export(ctx context.Context, w io.Writer) error {
	return s.ledger.Snapshot(ctx, func(source ledger.Source) error {
		buffered := bufio.NewWriter(w)
		return errors.Join(ledger.Export(buffered, source), buffered.Flush())
	})
}

// Verify checks every row and the signature, and returns the number of rows. The error says where a chain is broken.
//
// The key is the public key that must have signed, as `bridle ledger key` prints it. With "", the ledger's word is
// taken for its key, which does not catch a chain that was rewritten and signed with another.
func (s *Store) Verify(ctx context.Context, key string) (rows int64, err error) {
	err = s.ledger.Snapshot(ctx, func(source ledger.Source) error {
		report, err := ledger.Verify(source, ledger.Pins{Key: key})
		rows = report.Rows
		return err
	})
	return rows, err
}
