package format

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
)

const (
	maxSheetRows    = 1 << 20
	maxSheetColumns = 1 << 14
)

var errNotXLSX = errors.New("it is damaged, has a password, or is not an Excel workbook; save it again as .xlsx")

// workbook reads cells as they show. It works out no formula, and takes the value that was saved with it.
type workbook struct {
	*officeFile
	strings []richText
	styles  []cellStyle
	// from1904 says that dates count from that year, and not from 1900.
	from1904 bool
	// isUncalculated says that a program which works out no formula wrote the file. Such programs save 0 for each.
	isUncalculated bool
	// conditionalStyles are those that conditional formats give.
	conditionalStyles *element
}

func readXLSX(d *document, data []byte) error {
	file, err := openOffice(d, data, errNotXLSX)
	if err != nil {
		return err
	}
	main := file.linksOf("").ofKind("officeDocument", "xl/workbook.xml")
	book, links := file.read(main), file.linksOf(main)
	if book.child("sheets") == nil {
		return errNotXLSX
	}
	w := &workbook{officeFile: file, from1904: isTrue(book.child("workbookPr").attribute("date1904"))}
	w.isUncalculated = isTrue(book.child("calcPr").attribute("fullCalcOnLoad"))
	styles := w.read(links.ofKind("styles", "xl/styles.xml"))
	w.styles, w.conditionalStyles = cellStyles(styles), styles.child("dxfs")
	w.stream(links.ofKind("sharedStrings", "xl/sharedStrings.xml"), "sst", func(e *element) {
		if w.strings = append(w.strings, readRichText(e)); len(w.strings) > maxElements {
			w.stop(errTooLong)
		}
	})
	for _, sheet := range book.find("sheet") {
		if state := sheet.attribute("state"); state == "hidden" || state == "veryHidden" {
			w.leaveOut("hidden sheets")
			continue
		}
		if blocks := w.readSheet(links.withID(sheet.attribute("id"))); len(blocks) > 0 {
			d.blocks = append(append(d.blocks, block{kind: heading, level: 1, text: sheet.attribute("name")}), blocks...)
		}
	}
	if len(d.blocks) == 0 && slices.Contains(d.leftOut, unsavedValues) {
		return errors.New("it has only " + unsavedValues)
	}
	return nil
}

const unsavedValues = "formulas that have no saved value (open it in a spreadsheet, and save it)"

func (w *workbook) readSheet(part string) (blocks []block) {
	var cells, faint []cell
	row, hiddenRows := 0, map[int]bool{}
	sheet := w.stream(part, "sheetData", func(e *element) {
		row = cmp.Or(integer(e.attribute("r"), 0, maxSheetRows), row+1)
		if isTrue(e.attribute("hidden")) || isZero(e.attribute("ht")) {
			hiddenRows[row] = true
		}
		plain, unsure := w.readRow(e, row)
		if cells, faint = append(cells, plain...), append(faint, unsure...); len(cells)+len(faint)+len(hiddenRows) > maxElements {
			w.stop(errTooLong)
		}
	})
	if sheet == nil {
		w.stop(errNotXLSX)
		return nil
	}
	cells = append(cells, w.onFills(faint, sheet, part)...)
	slices.SortStableFunc(cells, byPlace)
	for _, merged := range sheet.find("mergeCell") {
		merge(cells, merged.attribute("ref"))
	}
	cells = w.withoutHidden(withoutCovered(cells), hiddenRows, sheet.child("cols"))
	if len(cells) > 0 {
		blocks = tablesOfSheet(cells)
	}
	if drawing := sheet.child("drawing"); drawing != nil {
		blocks = append(blocks, w.readShapes(w.linksOf(part).withID(drawing.attribute("id")))...)
	}
	if len(blocks) == 0 {
		return nil
	}
	return append(blocks, w.readMargins(sheet.child("headerFooter"))...)
}

func isZero(text string) bool {
	n, err := strconv.ParseFloat(text, 64)
	return err == nil && n == 0
}

func byPlace(a, b cell) int {
	return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column))
}

// placeOf reads a name such as B7. Rows and columns count from 1.
func placeOf(name string) (c cell) {
	digits := strings.TrimLeftFunc(name, func(r rune) bool { return r >= 'A' && r <= 'Z' })
	for _, letter := range name[:len(name)-len(digits)] {
		c.column = min(c.column*26+int(letter-'A')+1, maxSheetColumns)
	}
	c.row = integer(digits, 0, maxSheetRows)
	return c
}

// cornersOf reads an area such as B7:C9, or B7.
func cornersOf(area string) (first, last cell) {
	from, to, _ := strings.Cut(area, ":")
	return placeOf(from), placeOf(cmp.Or(to, from))
}

func merge(cells []cell, area string) {
	first, last := cornersOf(area)
	if i, found := slices.BinarySearchFunc(cells, first, byPlace); found {
		cells[i].moreRows, cells[i].moreColumns = max(last.row-first.row, 0), max(last.column-first.column, 0)
	}
}

// withoutCovered drops the values that a merged cell lies over, which LibreOffice keeps.
func withoutCovered(cells []cell) []cell {
	coveredTo := make([]int, maxSheetColumns+1)
	return slices.DeleteFunc(cells, func(c cell) bool {
		if coveredTo[c.column] >= c.row {
			return true
		}
		for column := c.column; column <= c.column+c.moreColumns; column++ {
			coveredTo[column] = c.row + c.moreRows
		}
		return false
	})
}
