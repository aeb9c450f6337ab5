package documents

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/bridle/bridle/internal/base/rawjson"
)

// change is a transaction that keeps the counts and the sketches in step. After its first error it does nothing.
type change struct {
	ctx      context.Context
	tx       *sql.Tx
	err      error
	prepared map[string]*sql.Stmt

	// These are what the change adds to the counts.
	totals     Totals
	length     int
	termCounts map[string]int
	// blocks are those whose vectors have changed.
	blocks map[int64]bool
}

func write(ctx context.Context, db *sql.DB, fn func(*change)) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	// Watching the context costs a goroutine for each statement, and the transaction watches it anyway.
	c := &change{ctx: context.WithoutCancel(ctx), tx: tx, prepared: map[string]*sql.Stmt{}, termCounts: map[string]int{}, blocks: map[int64]bool{}}
	fn(c)
	for _, term := range slices.Sorted(maps.Keys(c.termCounts)) {
		if added := c.termCounts[term]; added != 0 {
			c.exec("INSERT INTO terms VALUES (?, ?) ON CONFLICT DO UPDATE SET passages = passages + excluded.passages", term, added)
		}
		if c.termCounts[term] < 0 {
			c.exec("DELETE FROM terms WHERE term = ? AND passages = 0", term)
		}
	}
	for block := range c.blocks {
		c.sketch(block)
	}
	c.exec("UPDATE totals SET documents = documents + ?, skipped = skipped + ?, passages = passages + ?, terms = terms + ?",
		c.totals.Documents, c.totals.Skipped, c.totals.Passages, c.length)
	if c.err != nil {
		return errors.Join(c.err, tx.Rollback())
	}
	return tx.Commit()
}

// exec returns the id of the row that it inserted.
func (c *change) exec(query string, args ...any) (id int64) {
	if c.err == nil && c.prepared[query] == nil {
		c.prepared[query], c.err = c.tx.PrepareContext(c.ctx, query)
	}
	var result sql.Result
	if c.err == nil {
		result, c.err = c.prepared[query].ExecContext(c.ctx, args...)
	}
	if c.err == nil {
		id, c.err = result.LastInsertId()
	}
	return id
}

func (c *change) each(query string, args, fields []any, visit func()) {
	if c.err == nil {
		err := each(c.ctx, c.tx, query, args, fields, visit)
		c.err = errors.Join(c.err, err)
	}
}

// put makes the index hold a file as it was read. Another process may have got there first.
func (c *change) put(f *file, embedded bool) {
	var known entry
	c.each(selectEntry, []any{f.name}, known.fields(), func() {})
	if known.sha256 == f.sha256 && known.problem == f.problem && known.id != 0 {
		c.exec("UPDATE documents SET stamp = ?, modified = ? WHERE id = ?", f.stamp, f.modified.Unix(), known.id)
		return
	}
	if f.unchanged {
		return // It was not parsed, and another process has since seen other contents. The next pass settles it.
	}
	vectors := c.remove(known.id)
	names := []string{}
	for _, section := range f.sections {
		if section.Name != "" {
			names = append(names, section.Name)
		}
	}
	document := c.exec("INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
		f.name, f.stamp, f.sha256, f.bytes, f.modified.Unix(), f.problem, f.leftOut, string(rawjson.Encode(names)))
	c.countDocument(f.problem, +1)
	for _, section := range f.sections {
		for _, text := range section.Passages {
			found := termsOf(wordsOfName(f.name) + "\n" + withHeading(section.Name, text))
			joined := strings.Join(found, " ")
			id := c.exec("INSERT INTO passages VALUES (NULL, ?, ?, ?, ?)", document, section.Name, joined, text)
			c.exec("INSERT INTO search (rowid, terms) VALUES (?, ?)", id, joined)
			c.countPassage(found, +1)
			if vector := vectors[withHeading(section.Name, text)]; vector != nil {
				c.putVector(id, vector)
			} else if embedded {
				c.exec("INSERT INTO unembedded VALUES (?)", id)
			}
		}
	}
}

// remove returns the document's vectors by their text, so that an edit pays only for the passages that it changes.
func (c *change) remove(document int64) map[string][]byte {
	if document == 0 {
		return nil
	}
	var id int64
	var problem, section, text, joined string
	var vector []byte
	vectors, args := map[string][]byte{}, []any{document}
	c.each("SELECT id, section, text, terms, vector FROM passages LEFT JOIN vectors ON passage = id WHERE document = ?",
		args, []any{&id, &section, &text, &joined, &vector}, func() {
			c.countPassage(strings.Fields(joined), -1)
			if vector != nil {
				vectors[withHeading(section, text)], c.blocks[id/blockSize] = vector, true
			}
		})
	c.exec("INSERT INTO search (search, rowid, terms) SELECT 'delete', id, terms FROM passages WHERE document = ?", document)
	c.exec("DELETE FROM vectors WHERE passage IN (SELECT id FROM passages WHERE document = ?)", document)
	c.exec("DELETE FROM unembedded WHERE passage IN (SELECT id FROM passages WHERE document = ?)", document)
	c.exec("DELETE FROM passages WHERE document = ?", document)
	c.each("DELETE FROM documents WHERE id = ? RETURNING problem", args, []any{&problem}, func() { c.countDocument(problem, -1) })
	return vectors
}

func (c *change) countDocument(problem string, sign int) {
	if problem == "" {
		c.totals.Documents += sign
	} else {
		c.totals.Skipped += sign
	}
}

func (c *change) countPassage(found []string, sign int) {
	c.totals.Passages += sign
	c.length += sign * len(found)
	slices.Sort(found)
	for _, term := range slices.Compact(found) {
		c.termCounts[term] += sign
	}
}

// withHeading is a passage as it is searched.
func withHeading(section, text string) string { return strings.TrimSpace(section + "\n" + text) }

// wordsOfName leaves out the digits of a file's name, which more often count the files than say what they are about.
func wordsOfName(name string) string {
	base := strings.TrimSuffix(path.Base(name), path.Ext(name))
	return strings.Join(strings.FieldsFunc(base, unicode.IsDigit), " ")
}
