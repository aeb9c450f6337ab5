package format

import (
	"cmp"
	"slices"
)

// drawnText gives the paragraphs of shapes and diagrams.
func (f *officeFile) drawnText(e *element) (blocks []block) {
	for _, p := range e.find("p") {
		var text line
		for _, run := range p.children {
			look := run.child("rPr")
			switch shift := look.attribute("baseline"); {
			case run.name == "br":
				text.write("\n", onLine)
			case look.attribute("strike") == "sngStrike" || look.attribute("strike") == "dblStrike":
			case shift == "" || shift == "0":
				text.write(run.child("t").content(), onLine)
			case shift[0] == '-':
				text.write(run.child("t").content(), lowered)
			default:
				text.write(run.child("t").content(), raised)
			}
		}
		blocks = append(blocks, textBlocks(f.count(text.take()))...)
	}
	return blocks
}

// chart gives the figures of a chart as a table, with a column for each series.
func (f *officeFile) chart(e *element) []block {
	t := &table{caption: flatten(f.drawnText(e.child("chart", "title")))}
	var labels []cell
	column := 0
	for _, series := range e.find("ser") {
		categories := f.points(cmp.Or(series.child("cat"), series.child("xVal")))
		if !slices.Equal(categories, labels) {
			labels = categories
			for _, c := range categories {
				t.cells = append(t.cells, cell{row: c.row, column: column, text: c.text})
			}
			column++
		}
		for _, name := range series.child("tx").find("v") {
			t.cells = append(t.cells, cell{column: column, text: f.count(name.text), isHeader: true})
		}
		for _, c := range f.points(cmp.Or(series.child("val"), series.child("yVal"))) {
			t.cells = append(t.cells, cell{row: c.row, column: column, text: c.text})
		}
		column++
	}
	slices.SortStableFunc(t.cells, func(a, b cell) int { return cmp.Compare(a.row, b.row) })
	return []block{{kind: tabular, table: t}}
}

func (f *officeFile) points(e *element) (cells []cell) {
	format := parseNumberFormat(e.child("numRef", "numCache", "formatCode").content())
	for _, point := range e.find("pt") {
		text := point.child("v").content()
		if e.child("numRef") != nil {
			text = format.show(text, false)
		}
		cells = append(cells, cell{row: 1 + integer(point.attribute("idx"), 0, maxElements), text: f.count(text)})
	}
	return cells
}
