package format

import (
	"slices"
)

// tablesOfSheet parts a spreadsheet into its tables. An empty row ends one only if new column names follow, since people
// also leave empty rows within a table.
func tablesOfSheet(cells []cell) []block {
	var rows [][]cell
	for start := 0; start < len(cells); {
		end := start + 1
		for end < len(cells) && cells[end].row == cells[start].row {
			end++
		}
		rows, start = append(rows, cells[start:end]), end
	}
	var blocks []block
	start, end, reach := 0, 0, 0
	hasColumns := false // Until then, the rows are titles.
	for i, row := range rows {
		if hasColumns && row[0].row > reach+1 && beginsTable(rows[i:]) {
			blocks, start = append(blocks, block{kind: tabular, table: &table{cells: cells[start:end]}}), end
			hasColumns = false
		}
		end, hasColumns = end+len(row), hasColumns || len(row) > 1
		for _, c := range row {
			reach = max(reach, c.row+c.moreRows)
		}
	}
	return append(blocks, block{kind: tabular, table: &table{cells: cells[start:]}})
}

// beginsTable looks past a title for a row that is marked as names, or has words where the next row has a number.
func beginsTable(rows [][]cell) bool {
	if len(rows[0]) == 1 {
		rows = rows[1:]
	}
	if len(rows) < 2 || len(rows[0]) < 2 || rows[1][0].row != rows[0][0].row+1 {
		return false
	}
	names, values := rows[0], rows[1]
	isPlain := func(c cell) bool { return !c.isHeader }
	if !slices.ContainsFunc(names, isPlain) && slices.ContainsFunc(values, isPlain) {
		return true
	}
	holdsNumber := func(c cell) bool { return isNumber(c.text) }
	return len(names) >= len(values) && !slices.ContainsFunc(names, holdsNumber) && slices.ContainsFunc(values, holdsNumber)
}
