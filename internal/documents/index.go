// Package documents searches a folder of documents. Its index is a cache that follows the folder: it holds nothing
// that cannot be made again, and any number of processes may share it.
package documents

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"time"
)

// Embedder turns texts into vectors.
type Embedder interface {
	Embed(ctx context.Context, texts []string) ([][]float32, error)
	// Space names the model. Each has an index of its own.
	Space() string
}

// Options say what to index, and where.
type Options struct {
	// Folder and CacheDir are absolute paths.
	Folder, CacheDir string
	// Embedder is nil for a search by words alone.
	Embedder Embedder
	// Tell, if set, is given a line for each file that is skipped or read in part, and one on progress every few seconds.
	// A line may hold a file's name.
	Tell func(line string)
}

// Index is safe for concurrent use.
type Index struct {
	Options
	// open ends with Close.
	open  context.Context
	close context.CancelFunc

	mutex sync.Mutex
	// latest is the refresh that is under way, or the last one.
	latest *refresh
	// db is set by the first refresh.
	db *sql.DB
	// reported holds the line that was last told of each file that is skipped or read in part.
	reported map[string]string
}

// refresh is one pass over the folder. Its other fields are set when done is closed.
type refresh struct {
	done       chan struct{}
	err        error
	freshUntil time.Time
}

// A folder of up to smallFolder files is looked over before every search. For a larger one there is a pause, in proportion,
// so that looking takes a small share of the time.
const (
	smallFolder  = 100
	pausePerFile = 500 * time.Microsecond
)

// New touches no file. The index must be closed.
func New(options Options) *Index {
	if options.Tell == nil {
		options.Tell = func(string) {}
	}
	open, cancel := context.WithCancel(context.Background())
	return &Index{Options: options, open: open, close: cancel, reported: map[string]string{}}
}

// ErrIndexing says that the caller's time ran out first. The work goes on, and what is done of it is kept.
var ErrIndexing = errors.New("the documents are still being indexed; try again later")

// Refresh brings the index up to date with the folder. Every other method does so too.
func (x *Index) Refresh(ctx context.Context) error {
	r := x.currentRefresh()
	select {
	case <-r.done:
		return r.err
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return ErrIndexing
		}
		return ctx.Err()
	}
}

func (x *Index) currentRefresh() *refresh {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if r := x.latest; r != nil {
		select {
		case <-r.done:
			if time.Now().Before(r.freshUntil) {
				return r
			}
		default:
			return r
		}
	}
	r := &refresh{done: make(chan struct{})}
	x.latest = r
	go func() {
		defer close(r.done)
		var files int
		files, r.err = x.update(x.open)
		if r.err == nil && files > smallFolder {
			r.freshUntil = time.Now().Add(time.Duration(files) * pausePerFile)
		}
	}()
	return r
}

// read runs fn on one state of a fresh index.
func (x *Index) read(ctx context.Context, fn func(*sql.Tx) error) error {
	if err := x.Refresh(ctx); err != nil {
		return err
	}
	tx, err := x.db.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // It changed nothing.
	return fn(tx)
}

// Close stops any refresh.
func (x *Index) Close() error {
	x.close()
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if x.latest != nil {
		<-x.latest.done
	}
	if x.db == nil {
		return nil
	}
	return x.db.Close()
}
