package format

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/pattern"
)

// document is what every reader fills.
type document struct {
	blocks []block
	// notes are the footnotes, in order. Each has a mark in the text of some block.
	notes   []string
	leftOut []string

	// ctx ends when a limit is passed or the file proves unreadable. Its cause is the reason.
	ctx   context.Context
	stop  context.CancelCauseFunc
	bytes int
}

type blockKind int

const (
	paragraph blockKind = iota
	// listItem has its indent and its number in its text.
	listItem
	heading
	tabular
)

type block struct {
	kind blockKind
	text string
	// level is a heading's, and 1 is the highest.
	level int
	table *table
}

// What readers leave out.
const (
	hiddenText      = "hidden text"
	embeddedObjects = "embedded objects"
)

func newDocument(ctx context.Context) *document {
	d := &document{}
	d.ctx, d.stop = context.WithCancelCause(ctx)
	return d
}

func (d *document) isStopped() bool { return d.ctx.Err() != nil }

// count charges text to the limit as it is read, and gives "" once reading has stopped.
func (d *document) count(text string) string {
	if d.bytes += len(text); d.bytes > maxTextBytes {
		d.stop(errTooLong)
		return ""
	}
	return text
}

const maxLeftOut = 10

func (d *document) leaveOut(what string) {
	if len(d.leftOut) < maxLeftOut && !slices.Contains(d.leftOut, what) {
		d.leftOut = append(d.leftOut, what)
	}
}

// noteMark is unlike [1] and [^1], by which a model cites a passage.
var noteMark = pattern.New(`\[note:(\d{1,7})\]`)

func markOfNote(number int) string { return "[note:" + strconv.Itoa(number) + "]" }

// addNote returns the mark to put where the note is referred to.
func (d *document) addNote(blocks []block) string {
	text := flatten(blocks)
	if text == "" {
		return ""
	}
	d.notes = append(d.notes, text)
	return markOfNote(len(d.notes))
}

// flatten puts blocks on one line, for a cell, a heading or a note.
func flatten(blocks []block) string {
	var flat strings.Builder
	last := ' '
	for _, b := range blocks {
		text := b.text
		if b.kind == tabular {
			text = b.table.flatten()
		}
		for line := range strings.Lines(text) {
			if line = oneLine(line); line == "" {
				continue
			}
			if first, _ := utf8.DecodeRuneInString(line); unicode.IsDigit(last) && unicode.IsDigit(first) {
				flat.WriteString(";") // 12 over 500 is not 12 500.
			}
			flat.WriteString(" " + line)
			last, _ = utf8.DecodeLastRuneInString(line)
		}
	}
	return strings.TrimSpace(flat.String())
}

func textBlocks(text string) []block { return []block{{kind: paragraph, text: text}} }

const maxListDepth = 8

func indent(depth int) string { return strings.Repeat("  ", min(max(depth, 0), maxListDepth)) }
