package documents

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
)

const (
	embedBatch = 32
	// blockSize is how many passages share a row of sketches. Reading a row costs more than comparing a sketch.
	blockSize = 256
)

// vector has length 1. It is stored as a signed byte for each dimension, and sketched as the signs alone.
type vector []float64

func unit(values []float32) vector {
	v, length := make(vector, len(values)), math.SmallestNonzeroFloat64
	for _, value := range values {
		length = math.Hypot(length, float64(value))
	}
	for i, value := range values {
		v[i] = float64(value) / length
	}
	return v
}

func (v vector) stored() []byte {
	largest := max(slices.Max(v), -slices.Min(v), math.SmallestNonzeroFloat64)
	stored := make([]byte, len(v))
	for i, value := range v {
		stored[i] = byte(int8(math.Round(value / largest * math.MaxInt8)))
	}
	return stored
}

// similarity is the cosine, or 0 where that is negative.
func (v vector) similarity(stored []byte) float64 {
	var product, squares float64
	for i := range min(len(v), len(stored)) {
		value := float64(int8(stored[i]))
		product, squares = product+v[i]*value, squares+value*value
	}
	return max(product, 0) / max(math.Sqrt(squares), 1)
}

// embed gives a vector to each passage that lacks one. No lock is held while the server works.
func (p *pass) embed(ctx context.Context) error {
	for done := 0; p.Embedder != nil; done += embedBatch {
		var id int64
		var section, text string
		var ids []int64
		var texts []string
		err := each(ctx, p.db, "SELECT id, section, text FROM unembedded CROSS JOIN passages ON id = passage LIMIT ?", []any{embedBatch},
			[]any{&id, &section, &text}, func() { ids, texts = append(ids, id), append(texts, withHeading(section, text)) })
		if err != nil || len(ids) == 0 {
			return err
		}
		p.progress("Indexing the documents: %d passages embedded", done)
		embedded, err := p.Embedder.Embed(ctx, texts)
		if err != nil {
			return err
		}
		err = write(ctx, p.db, func(c *change) {
			c.err = p.checkDimensions(ctx, c.tx, len(embedded[0]))
			for i, id := range ids {
				awaited := false
				c.each("DELETE FROM unembedded WHERE passage = ? RETURNING true", []any{id}, []any{&awaited}, func() {})
				if awaited {
					c.putVector(id, unit(embedded[i]).stored())
				}
			}
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (x *Index) checkDimensions(ctx context.Context, tx *sql.Tx, given int) error {
	kept := given
	err := each(ctx, tx, "SELECT length(vector) FROM vectors LIMIT 1", nil, []any{&kept}, func() {})
	if err == nil && kept != given {
		err = fmt.Errorf("the embeddings server now gives %d dimensions, not %d, so its model has changed; "+
			"change the name in documents.embeddings, or delete %s", given, kept, x.file())
	}
	return err
}

func (c *change) putVector(passage int64, stored []byte) {
	c.exec("INSERT INTO vectors VALUES (?, ?)", passage, stored)
	c.blocks[passage/blockSize] = true
}

// sketch writes a block's row again: for each vector, its passage's id and then its signs.
func (c *change) sketch(block int64) {
	var id int64
	var stored, row []byte
	c.each("SELECT passage, vector FROM vectors WHERE passage BETWEEN ? AND ?", []any{block * blockSize, (block+1)*blockSize - 1},
		[]any{&id, &stored}, func() {
			signs := make([]byte, (len(stored)+7)/8)
			for i, value := range stored {
				signs[i/8] |= value >> 7 << (i % 8)
			}
			row = append(binary.BigEndian.AppendUint64(row, uint64(id)), signs...)
		})
	c.exec("DELETE FROM sketches WHERE block = ?", block)
	if row != nil {
		c.exec("INSERT INTO sketches VALUES (?, ?)", block, row)
	}
}

// nearest goes through every sketch, a block at a time, and keeps those whose signs agree best with the query.
func (x *Index) nearest(ctx context.Context, tx *sql.Tx, query vector) ([]int64, error) {
	if err := x.checkDimensions(ctx, tx, len(query)); err != nil {
		return nil, err
	}
	// costs has, for each byte of a sketch and each value of it, the sum of the query's dimensions that it calls negative.
	costs := make([][256]int32, (len(query)+7)/8)
	for i, value := range query {
		for signs := range 256 {
			costs[i/8][signs] += int32(value*math.MaxInt16) * int32(signs>>(i%8)&1)
		}
	}
	type candidate struct {
		id   int64
		cost int32
	}
	var kept []candidate
	var row sql.RawBytes
	err := each(ctx, tx, "SELECT sketches FROM sketches", nil, []any{&row}, func() {
		for sketch := range slices.Chunk(row, 8+len(costs)) {
			c := candidate{int64(binary.BigEndian.Uint64(sketch)), costOf(sketch[8:], costs)}
			if len(kept) < candidates || c.cost < kept[len(kept)-1].cost {
				at, _ := slices.BinarySearchFunc(kept, c, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
				kept = slices.Insert(kept, at, c)[:min(len(kept)+1, candidates)]
			}
		}
	})
	ids := make([]int64, len(kept))
	for i, c := range kept {
		ids[i] = c.id
	}
	return ids, err
}

func costOf(sketch []byte, costs [][256]int32) (cost int32) {
	for i, signs := range sketch {
		cost += costs[i][signs]
	}
	return cost
}
