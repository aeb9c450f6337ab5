package format

import (
	"slices"
	"sort"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

// maxSpan is the most columns that a cell of HTML or Word covers.
const maxSpan = 1000

// table has its cells by row, and then by column. Places that have no cell cost nothing.
type table struct {
	caption string
	cells   []cell
}

type cell struct {
	row, column int
	// moreRows and moreColumns are those that a merged cell covers besides its own.
	moreRows, moreColumns int
	text                  string
	// isHeader says that the file marks the cell as a name.
	isHeader bool
}

// tableBuilder takes cells that can hold anything, as those of Word and HTML can.
type tableBuilder struct {
	table
	contents [][]block
}

func (t *tableBuilder) add(c cell, contents []block) {
	c.text = flatten(contents)
	t.cells, t.contents = append(t.cells, c), append(t.contents, contents)
}

// blocks gives the table, or else its contents if it only lays a page out.
func (t *tableBuilder) blocks() []block {
	if t.isLayout() {
		return append(textBlocks(t.caption), slices.Concat(t.contents...)...)
	}
	return []block{{kind: tabular, table: &t.table}}
}

func (t *tableBuilder) isLayout() bool {
	if slices.ContainsFunc(t.cells, func(c cell) bool { return c.isHeader }) {
		return false
	}
	isOneRow := len(t.cells) > 0 && t.cells[0].row == t.cells[len(t.cells)-1].row
	for i, contents := range t.contents {
		hasStructure := slices.ContainsFunc(contents, func(b block) bool { return b.kind == heading || b.kind == tabular })
		if hasStructure && (isOneRow || len(t.cells[i].text) > PassageBytes) {
			return true
		}
	}
	return !slices.ContainsFunc(t.cells, func(c cell) bool { return c.column > 0 })
}

// flatten writes a table that is inside a cell or a note.
func (t *table) flatten() string {
	var text strings.Builder
	for i, c := range t.cells {
		switch {
		case i == 0:
		case c.row == t.cells[i-1].row:
			text.WriteString(" / ")
		default:
			text.WriteString("; ")
		}
		text.WriteString(c.text)
	}
	return t.caption + " (" + text.String() + ")"
}

// grid is a table with a merged cell in each place that it covers. An empty place is nil.
type grid [][]*cell

// layOut keeps only the rows and columns in which some text begins, so no span can make a table larger.
// It reports false for a table that is too large.
func (t *table) layOut() (grid, bool) {
	var rows, columns []int
	var filled []*cell
	for i := range t.cells {
		if c := &t.cells[i]; c.text != "" {
			filled, rows, columns = append(filled, c), append(rows, c.row), append(columns, c.column)
		}
	}
	slices.Sort(rows)
	slices.Sort(columns)
	rows, columns = slices.Compact(rows), slices.Compact(columns)
	if len(columns) > 0 && len(rows) > 2*maxElements/len(columns) {
		return nil, false
	}
	g := make(grid, len(rows))
	for i := range g {
		g[i] = make([]*cell, len(columns))
	}
	covered := 0
	for _, c := range filled { // Where cells overlap, the later one wins, so each keeps its own place.
		top, bottom := sort.SearchInts(rows, c.row), sort.SearchInts(rows, c.row+c.moreRows+1)
		left, right := sort.SearchInts(columns, c.column), sort.SearchInts(columns, c.column+c.moreColumns+1)
		if covered += (bottom - top) * (right - left); covered > 4*maxElements {
			return nil, false
		}
		for _, row := range g[top:bottom] {
			for i := left; i < right; i++ {
				row[i] = c
			}
		}
	}
	return g, true
}

const (
	maxTitleRows  = 10
	maxHeaderRows = 4
)

// header finds the rows that name the columns. Any before them are titles.
func (g grid) header() (from, to int) {
	from = max(slices.IndexFunc(g[:min(len(g), maxTitleRows)], couldBeHeader), 0)
	to = from + 1
	for to < len(g)-1 && to-from < maxHeaderRows && continuesHeader(g[to-1], g[to], g[to+1]) {
		to++
	}
	return from, to
}

func couldBeHeader(row []*cell) bool {
	filled := 1 // The corner is often empty.
	for _, c := range row[1:] {
		if c != nil {
			filled++
		}
	}
	return !isBanner(row) && (2*filled > len(row) || (filled > 1 && isMarkedHeader(row)))
}

// continuesHeader reports whether a row is marked as a header, gives units or the names that the row above lacks,
// or divides a merged name above it.
func continuesHeader(above, row, below []*cell) bool {
	if isBanner(row) {
		return false
	}
	if isMarkedHeader(above) && isMarkedHeader(row) {
		return true
	}
	holdsNumber := func(c *cell) bool { return c != nil && isNumber(c.text) }
	if (row[0] == nil || slices.Contains(above[1:], nil)) && !slices.ContainsFunc(row, holdsNumber) && slices.ContainsFunc(below, holdsNumber) {
		return true
	}
	for i := 1; i < len(row); i++ {
		isDivided := above[i] != nil && above[i] == above[i-1] && row[i] != nil && row[i-1] != nil && row[i] != row[i-1]
		if isDivided && (row[0] == nil || row[0] == above[0] || !isNumber(row[i].text)) {
			return true
		}
	}
	return false
}

func isMarkedHeader(row []*cell) bool {
	return !slices.ContainsFunc(row, func(c *cell) bool { return c != nil && !c.isHeader })
}

// isBanner reports whether a row is one cell across the whole table, such as a title or the name of a group of rows.
func isBanner(row []*cell) bool { return len(row) > 1 && row[0] != nil && row[0] == row[len(row)-1] }

var numberPattern = pattern.New(`^(?:[A-Z]{3} ?)?[^\pL\pN]*\pN[^\pL]*(?: \pL{1,3})?$`)

// isNumber includes amounts and dates.
func isNumber(text string) bool { return numberPattern().MatchString(text) }
