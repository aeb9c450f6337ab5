package format

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// blocksOfRows makes a table of each stretch of rows that have several cells.
func blocksOfRows(rows []pdfRow) (blocks []block) {
	var lines []string
	for len(rows) > 0 {
		length := tableLength(rows)
		if length == 0 {
			lines, rows = append(lines, rows[0].text()), rows[1:]
			continue
		}
		blocks = append(blocks, block{kind: paragraph, text: strings.Join(lines, "\n")}, block{kind: tabular, table: tableOfRows(rows[:length])})
		lines, rows = nil, rows[length:]
	}
	if len(lines) > 0 {
		blocks = append(blocks, textBlocks(strings.Join(lines, "\n"))...)
	}
	return blocks
}

// tableLength is how many of the first rows form a table. A row with one cell is part of it if it is narrow, and more rows follow.
func tableLength(rows []pdfRow) int {
	const maxRowGap = 3 // In sizes of the font.
	if len(rows) > 1 && rows[0][0].table != 0 && rows[1][0].table == rows[0][0].table {
		if end := slices.IndexFunc(rows, func(r pdfRow) bool { return r[0].table != rows[0][0].table }); end >= 0 {
			return end
		}
		return len(rows)
	}
	if len(rows) < 2 || len(rows[0].partedAt(rows[1])) < 2 {
		return 0
	}
	length, columns := 1, rows[0]
	for i := 1; i < len(rows) && i-length < 2 && rows[i][0].table == 0; i++ {
		above := rows[length-1]
		row := rows[i].partedAt(above)
		gap := row.bounds().top - rows[i-1].bounds().bottom
		if gap > maxRowGap*row[0].size || row.bounds().bottom < above.bounds().top || (len(row) == 1 && len(columnsUnder(row[0], above)) > 1) {
			break
		}
		if length > 1 && len(row) <= len(columns) && row.crowds(columns) {
			// Another table begins, and the row before may be its header.
			if names := rows[i-1].partedAt(row); len(names) == len(row) && !names.holdsNumber() && length == i {
				return tableLength(rows[:i-1])
			}
			break
		}
		if len(row) > 1 {
			length, columns = i+1, columnsOf([]pdfRow{columns, row})
		}
	}
	if length < 2 {
		return 0
	}
	return length
}

func (r pdfRow) holdsNumber() bool {
	return slices.ContainsFunc(r, func(p phrase) bool { return isNumber(p.text) })
}

// crowds reports whether two cells of a row are under one column.
func (r pdfRow) crowds(columns pdfRow) bool {
	return slices.ContainsFunc(columns, func(column phrase) bool {
		under := columnsUnder(column, r)
		return len(under) > 1 && len(columnsUnder(r[under[0]], columns)) == 1 && len(columnsUnder(r[under[1]], columns)) == 1
	})
}

func columnsUnder(p phrase, columns pdfRow) (found []int) {
	for i, column := range columns {
		if column.sharesColumnWith(p.rect) {
			found = append(found, i)
		}
	}
	return found
}

// tableOfRows places each cell by where it stands, so that an empty one does not shift the others.
func tableOfRows(rows []pdfRow) *table {
	columns := columnsOf(rows)
	t := &table{}
	for i, row := range rows {
		row = row.partedAt(columns)
		for j, p := range row {
			c := cell{row: i, column: j, text: p.text}
			if under := columnsUnder(p, columns); len(row) != len(columns) && len(under) > 0 {
				c.column, c.moreColumns = under[0], len(under)-1
			}
			if last := len(t.cells) - 1; j > 0 && c.column <= t.cells[last].column {
				t.cells[last].text = flatten(textBlocks(t.cells[last].text + "\n" + c.text))
				continue
			}
			if isNumber(c.text) {
				c.moreColumns = 0 // A figure that only reaches into the next column is not that column's too.
			}
			t.cells = append(t.cells, c)
		}
	}
	return t
}

// partedAt parts cells that stand so close that they were taken for one.
func (r pdfRow) partedAt(columns pdfRow) (parted pdfRow) {
	for _, p := range r {
		parted = append(parted, p.part(func(p phrase, space pdfSpace) bool {
			left, right := p, p
			left.right, right.left = space.left, space.right
			before, after := columnsUnder(left, columns), columnsUnder(right, columns)
			isBetween := len(before) > 0 && len(after) > 0 && before[len(before)-1] < after[0]
			return isBetween && (space.isWide || (isNumber(p.text[:space.offset]) && isNumber(p.text[space.offset+1:])))
		})...)
	}
	return parted
}

// partCells cuts phrases where a border is drawn through a space, or a wide space lines up with those of the lines around it.
func (p *pdfPage) partCells(phrases []phrase) (parted []phrase) {
	const reach = 60 // How many phrases to look at on each side.
	for i, whole := range phrases {
		if p.isStopped() {
			return nil
		}
		parted = append(parted, whole.part(func(_ phrase, space pdfSpace) bool {
			isCrossed := slices.ContainsFunc(p.borders, func(b rect) bool {
				return b.left < space.right && b.right > space.left && b.top <= whole.top+whole.size/4 && b.bottom >= whole.bottom-whole.size/4
			})
			return isCrossed || (space.isWide && linesUp(space, whole, phrases[max(i-reach, 0):min(i+reach, len(phrases))]))
		})...)
	}
	return parted
}

// linesUp reports whether two lines near a space have a cell that ends where it begins, or begins where it ends.
func linesUp(space pdfSpace, of phrase, others []phrase) bool {
	isAligned := func(s pdfSpace) bool {
		return s.isWide && (math.Abs(s.left-space.left) < 0.2 || math.Abs(s.right-space.right) < 0.2)
	}
	lines := 0
	for _, other := range others {
		isNear := !other.isLevelWith(of.rect) && math.Abs(other.top-of.top) < 5*of.size
		if isNear && (slices.ContainsFunc(other.spaces, isAligned) || isAligned(pdfSpace{left: other.right, right: other.left, isWide: true})) {
			lines++
		}
	}
	return lines >= 2
}

// columnsOf takes the columns from the fullest rows, and adds one for each cell that is under none of them.
func columnsOf(rows []pdfRow) pdfRow {
	rows = slices.Clone(rows)
	slices.SortStableFunc(rows, func(a, b pdfRow) int { return cmp.Compare(len(b), len(a)) })
	columns := slices.Clone(rows[0])
	for _, row := range rows[1:] {
		isFull := len(row) == len(columns)
		for i, p := range row {
			switch under := columnsUnder(p, columns); {
			case len(under) == 1:
				columns[under[0]].rect = columns[under[0]].with(p.rect)
			case len(under) > 1 || len(columns) >= maxSpan:
			case isFull && (i == 0 || p.left > columns[i-1].right) && (i == len(row)-1 || p.right < columns[i+1].left):
				columns[i].rect = columns[i].with(p.rect) // A name on the left of its column may stand over figures on the right.
			default:
				columns, isFull = append(columns, p), false
				slices.SortFunc(columns, func(a, b phrase) int { return cmp.Compare(a.left, b.left) })
			}
		}
	}
	return columns
}

// withHeader gives a table that goes on from the page before its column names again.
func (f *pdfFile) withHeader(rows []pdfRow) []pdfRow {
	const marginRows = 2 // A page's own header or footer.
	header := f.openHeader
	f.openHeader = nil
	for i := 0; i < len(rows); i++ {
		length := tableLength(rows[i:])
		if length == 0 {
			continue
		}
		rows[i] = rows[i].partedAt(rows[i+1])
		if columns := columnsOf(rows[i : i+length]); i <= marginRows && len(header) == len(columns) && rows[i].holdsNumber() {
			first := rows[i].bounds()
			for j := range header {
				header[j].rect, header[j].table = rect{columns[j].left, first.top, columns[j].right, first.bottom}, rows[i][0].table
			}
			rows, length = slices.Insert(rows, i, header), length+1
		}
		if header = nil; i+length+marginRows >= len(rows) && !rows[i].holdsNumber() {
			f.openHeader = slices.Clone(rows[i])
		}
		i += length - 1
	}
	return rows
}
