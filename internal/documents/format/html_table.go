package format

import (
	"cmp"
	"iter"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

type htmlTable struct {
	*page
	tableBuilder
	row int
	// takenTo has, for each column, the row after the last that a cell above covers.
	takenTo []int
}

func (p *page) table(n *html.Node, l look) []block {
	t := htmlTable{page: p}
	// A browser shows the head first and the foot last, wherever they are written.
	for _, tag := range []atom.Atom{atom.Caption, atom.Thead, atom.Tbody, atom.Tfoot} {
		for part, l := range p.shownChildren(n, l, tag) {
			if tag == atom.Caption {
				t.caption = flatten(p.blocksIn(part, l))
			} else {
				t.readRows(part, l)
			}
		}
	}
	return t.blocks()
}

func (p *page) shownChildren(n *html.Node, inherited look, tag atom.Atom) iter.Seq2[*html.Node, look] {
	return func(yield func(*html.Node, look) bool) {
		for child := range n.ChildNodes() {
			if tag != 0 && child.DataAtom != tag {
				continue
			}
			if l, isShown := p.lookOf(child, inherited); isShown && !yield(child, l) {
				return
			}
		}
	}
}

// readRows reads one group of rows, beyond which no cell can reach.
func (t *htmlTable) readRows(group *html.Node, inherited look) {
	var rows []*html.Node
	for row := range group.ChildNodes() {
		if row.DataAtom == atom.Tr && !t.isStopped() {
			rows = append(rows, row)
		}
	}
	for i, row := range rows {
		if l, isShown := t.lookOf(row, inherited); isShown || !t.sheet.styleOf(row).isRemoved() {
			t.readRow(row, l, isShown, len(rows)-i)
			t.row++
		}
	}
	for i := len(t.cells) - 1; i >= 0 && t.cells[i].row >= t.row-len(rows); i-- {
		t.cells[i].moreRows = min(t.cells[i].moreRows, t.row-1-t.cells[i].row)
	}
	t.takenTo = nil
}

// readRow leaves an empty place for a cell that is struck out or cannot be seen, so that the others stay in their columns.
func (t *htmlTable) readRow(row *html.Node, inherited look, isRowShown bool, rowsLeft int) {
	column := 0
	for n := range row.ChildNodes() {
		if n.DataAtom != atom.Td && n.DataAtom != atom.Th {
			continue
		}
		l, isShown := t.lookOf(n, inherited)
		if !isShown && (t.isStopped() || t.sheet.styleOf(n).isRemoved()) {
			continue
		}
		for column < len(t.takenTo) && t.takenTo[column] > t.row {
			column++
		}
		columns := min(max(numberIn(n, "colspan", 1), 1), maxSpan)
		rows := min(max(cmp.Or(numberIn(n, "rowspan", 1), rowsLeft), 1), rowsLeft)
		if column > maxSheetColumns {
			t.stop(errTooLong)
			return
		}
		if rows > 1 {
			t.takenTo = append(t.takenTo, make([]int, max(column+columns-len(t.takenTo), 0))...)
			for i := range columns {
				t.takenTo[column+i] = t.row + rows
			}
		}
		if isShown && isRowShown {
			isHeader := n.DataAtom == atom.Th || row.Parent.DataAtom == atom.Thead
			t.add(cell{row: t.row, column: column, moreRows: rows - 1, moreColumns: columns - 1, isHeader: isHeader}, t.blocksIn(n, l))
		}
		column += columns
	}
}
