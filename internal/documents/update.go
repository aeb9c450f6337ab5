package documents

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"time"

	"github.com/bridle/bridle/internal/documents/format"
	"github.com/bridle/bridle/internal/tool"
)

const (
	// batchSize bounds a transaction, in files and passages, and so the memory used and the wait of other processes.
	batchSize     = 1000
	progressEvery = 2 * time.Second
)

// entry is what the index knows of a file.
type entry struct {
	id                              int64
	stamp, problem, leftOut, sha256 string
}

const selectEntry = "SELECT id, stamp, problem, left_out, sha256 FROM documents INDEXED BY documents_stamp WHERE name = ?"

func (e *entry) fields() []any { return []any{&e.id, &e.stamp, &e.problem, &e.leftOut, &e.sha256} }

// pass is one look over the folder.
type pass struct {
	*Index
	root   *os.Root
	reader format.Reader
	lookup *sql.Stmt
	// present has a bit for each document that is still there. Those after newest were added meanwhile.
	present big.Int
	newest  int64

	batch         []*file
	batched       int
	files, loaded int
	reportedAt    time.Time
}

// update returns how many files the folder has.
func (x *Index) update(ctx context.Context) (files int, err error) {
	defer func() { err = x.explain(err) }()
	root, err := os.OpenRoot(x.Folder)
	if err != nil {
		return 0, fmt.Errorf("the documents folder cannot be opened: %w", tool.WithoutPath(err))
	}
	defer root.Close()
	if x.db == nil {
		if x.db, err = openCache(ctx, x.file()); err != nil {
			return 0, err
		}
		x.pruneCache()
	}
	p := &pass{Index: x, root: root, reader: format.Reader{CacheDir: filepath.Join(x.CacheDir, pdfFolder)}, reportedAt: time.Now()}
	defer p.reader.Close()
	if p.lookup, err = x.db.PrepareContext(ctx, selectEntry); err != nil {
		return 0, err
	}
	defer p.lookup.Close()
	if err = x.db.QueryRowContext(ctx, "SELECT coalesce(max(id), 0) FROM documents").Scan(&p.newest); err != nil {
		return 0, err
	}
	if err = p.walk(ctx, root, ""); err != nil {
		return 0, err
	}
	for _, step := range []func(context.Context) error{p.flush, p.removeAbsent, p.embed} {
		if err = step(ctx); err != nil {
			return 0, err
		}
	}
	return p.files, nil
}

// visit reads a file if it may have changed.
func (p *pass) visit(ctx context.Context, name string, info os.FileInfo) error {
	var known entry
	if err := p.lookup.QueryRow(name).Scan(known.fields()...); err != nil && !errors.Is(err, sql.ErrNoRows) {
		return err
	}
	p.files++
	p.present.SetBit(&p.present, int(known.id), 1)
	if known.stamp != "" && known.stamp == stamp(info) {
		p.report(name, known.problem, known.leftOut)
		return nil
	}
	f := p.load(ctx, name, info, known)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	p.report(name, f.problem, f.leftOut)
	if f.unchanged && f.stamp == known.stamp {
		return nil
	}
	p.batch, p.batched, p.loaded = append(p.batch, f), p.batched+1, p.loaded+1
	for _, section := range f.sections {
		p.batched += len(section.Passages)
	}
	if p.progress("Indexing the documents: %d files read", p.loaded) || p.batched >= batchSize {
		return p.flush(ctx)
	}
	return nil
}

func (p *pass) skip(name, problem string) { p.report(name, problem, "") }

// report names a file that is skipped or read in part, once.
func (p *pass) report(name, problem, leftOut string) {
	var line string
	switch {
	case problem != "":
		line = fmt.Sprintf("Skipped %s: %s", name, problem)
	case leftOut != "":
		line = fmt.Sprintf("Left out of %s: %s", name, leftOut)
	default:
		delete(p.reported, name)
		return
	}
	if p.reported[name] != line {
		p.reported[name] = line
		p.Tell(line)
	}
}

// progress reports whether it was time to speak.
func (p *pass) progress(line string, args ...any) bool {
	if time.Since(p.reportedAt) < progressEvery {
		return false
	}
	p.reportedAt = time.Now()
	p.Tell(fmt.Sprintf(line, args...))
	return true
}

func (p *pass) flush(ctx context.Context) error {
	batch := p.batch
	p.batch, p.batched = nil, 0
	if len(batch) == 0 {
		return nil
	}
	return write(ctx, p.db, func(c *change) {
		for _, f := range batch {
			c.put(f, p.Embedder != nil)
		}
	})
}

func (p *pass) removeAbsent(ctx context.Context) error {
	var id int64
	var absent []int64
	err := each(ctx, p.db, "SELECT id FROM documents WHERE id <= ?", []any{p.newest}, []any{&id}, func() {
		if p.present.Bit(int(id)) == 0 {
			absent = append(absent, id)
		}
	})
	for err == nil && len(absent) > 0 {
		err = write(ctx, p.db, func(c *change) {
			for ; len(absent) > 0 && -c.totals.Passages < batchSize; absent = absent[1:] {
				c.remove(absent[0])
			}
		})
	}
	return err
}
