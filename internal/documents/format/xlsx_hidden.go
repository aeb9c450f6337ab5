package format

import (
	"slices"
	"strings"
)

// withoutHidden keeps a merged cell if its last row and column show.
func (w *workbook) withoutHidden(cells []cell, rows map[int]bool, columnSettings *element) []cell {
	columns := make([]bool, maxSheetColumns+1)
	for _, e := range columnSettings.all() {
		if isTrue(e.attribute("hidden")) || isZero(e.attribute("width")) {
			last := integer(e.attribute("max"), 1, maxSheetColumns)
			for i := integer(e.attribute("min"), 1, maxSheetColumns); i <= last && !columns[i]; i++ {
				columns[i] = true
			}
		}
	}
	return slices.DeleteFunc(cells, func(c cell) bool {
		isHidden := (rows[c.row] && rows[c.row+c.moreRows]) || (columns[c.column] && columns[c.column+c.moreColumns])
		if isHidden {
			w.leaveOut("hidden rows or columns")
		}
		return isHidden
	})
}

// onFills keeps those cells of their background's colour that a table's header or a conditional format gives another.
func (w *workbook) onFills(faint []cell, sheet *element, part string) []cell {
	if len(faint) == 0 {
		return nil
	}
	var filled [][2]cell
	for _, format := range sheet.find("conditionalFormatting") {
		recolours := slices.ContainsFunc(format.find("cfRule"), func(rule *element) bool {
			return rule.child("colorScale") != nil || (rule.attribute("dxfId") != "" && nth(w.conditionalStyles, rule.attribute("dxfId")).child("fill") != nil)
		})
		for area := range strings.FieldsSeq(format.attribute("sqref")) {
			if first, last := cornersOf(area); recolours {
				filled = append(filled, [2]cell{first, last})
			}
		}
	}
	for _, link := range w.linksOf(part) {
		if link.kind == "table" {
			first, last := cornersOf(w.read(link.target).attribute("ref"))
			last.row = first.row
			filled = append(filled, [2]cell{first, last})
		}
	}
	return slices.DeleteFunc(faint, func(c cell) bool {
		isHidden := w.isStopped() || !slices.ContainsFunc(filled, func(area [2]cell) bool {
			return area[0].row <= c.row && c.row <= area[1].row && area[0].column <= c.column && c.column <= area[1].column
		})
		if isHidden {
			w.leaveOut(hiddenText)
		}
		return isHidden
	})
}
