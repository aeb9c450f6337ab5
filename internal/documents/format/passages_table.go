package format

import (
	"slices"
	"strings"
)

const (
	// maxMergedBytes bounds a merged cell's text that is repeated along its row.
	maxMergedBytes = 100
	maxLabelBytes  = 200
)

// writeTable cuts a table between rows, and begins each piece with its titles, its header and the name of its group of rows.
func (w *writer) writeTable(t *table) {
	for i := range t.cells {
		t.cells[i].text = strings.ReplaceAll(oneLine(clean(t.cells[i].text)), "|", `\|`)
	}
	g, ok := t.layOut()
	if !ok {
		w.stop(errTooLong)
	}
	if len(g) == 0 {
		w.addText("", clean(t.caption), PassageBytes)
		return
	}
	from, to := g.header()
	titles, head := oneLine(clean(t.caption))+"\n"+w.rowLines(g[:from]), w.rowLines(g[from:to])
	if len(titles+head) <= maxRepeatedBytes {
		head = strings.TrimLeft(titles, "\n") + head
	} else {
		w.addText("", titles, PassageBytes)
	}
	// The header is written as it stands if no piece will begin with it.
	if to == len(g) || !w.fits(head+w.rowLines(g[to:to+1])) {
		w.addText("", head, PassageBytes)
	}
	var piece, group string
	for _, row := range g[to:] {
		text := w.rowLines(grid{row})
		if isBanner(row) {
			group = ""
		}
		switch {
		case w.isStopped():
			return
		case piece != "" && w.fits(piece+text):
			piece += text
		case w.fits(head + group + text):
			w.addText("", piece, PassageBytes)
			piece = head + group + text
		default:
			w.addText("", piece, PassageBytes)
			piece = ""
			w.writeRecord(g[from:to], row)
		}
		if isBanner(row) && len(text) <= maxLabelBytes {
			group = text
		}
	}
	w.addText("", piece, PassageBytes)
}

func (w *writer) rowLines(rows grid) string {
	var text strings.Builder
	for _, row := range rows {
		if isBanner(row) && !slices.ContainsFunc(row, func(c *cell) bool { return c != row[0] }) {
			row = row[:1]
		}
		for i, c := range row {
			text.WriteString("| ")
			switch {
			case c == nil:
			case i > 0 && c == row[i-1] && len(c.text) > maxMergedBytes:
				text.WriteString("(as on the left) ")
			default:
				text.WriteString(c.text + " ")
			}
		}
		text.WriteString("|\n")
	}
	return text.String()
}

// writeRecord writes a row that is too long for one passage. Each value follows its column's name, and each piece the row's first cell.
func (w *writer) writeRecord(header grid, row []*cell) {
	var lead string
	var fields strings.Builder
	endFields := func() {
		w.addText(lead, fields.String(), PassageBytes)
		fields.Reset()
	}
	for i, c := range row {
		if c == nil || w.isStopped() || (i > 0 && c == row[i-1] && len(c.text) > maxMergedBytes) {
			continue
		}
		name := columnName(header, i)
		field := name + c.text + "\n"
		if i == 0 && len(field) <= maxLabelBytes && !isBanner(row) && slices.ContainsFunc(row[1:], func(c *cell) bool { return c != nil }) {
			lead = field
			continue
		}
		if !w.fits(lead + fields.String() + field) {
			endFields()
		}
		if len(lead+field) > PassageBytes {
			w.addText(lead+name, c.text, PassageBytes)
		} else {
			fields.WriteString(field)
		}
	}
	endFields()
}

func columnName(header grid, column int) string {
	var names []string
	for _, row := range header {
		if c := row[column]; c != nil {
			names = append(names, strings.ToValidUTF8(c.text[:min(len(c.text), maxLabelBytes)], ""))
		}
	}
	if len(names) == 0 {
		return ""
	}
	return strings.Join(slices.Compact(names), ", ") + ": "
}
