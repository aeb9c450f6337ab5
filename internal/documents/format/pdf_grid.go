package format

import (
	"math"
	"slices"
)

// lineSlack is how far apart two lines can be and still meet, in points.
const lineSlack = 2 * maxRuleWidth

// ruledCell is a box of drawn lines, with the phrases in it.
type ruledCell struct {
	rect
	phrases []int
}

// ruledTable is boxes that touch. Only its lines tell which rows and columns a merged cell covers.
type ruledTable []ruledCell

// rowsOfPage is rowsOf, but goes by the lines of a table that has merged cells.
func (p *pdfPage) rowsOfPage(phrases []phrase) (rows []pdfRow) {
	tableAt, isInTable := map[int][]pdfRow{}, make([]bool, len(phrases))
	for _, t := range p.ruledTables(phrases) {
		tableRows := t.rows(phrases)
		if tableRows == nil {
			continue
		}
		tableAt[t[0].phrases[0]] = tableRows
		for _, c := range t {
			for _, i := range c.phrases {
				isInTable[i] = true
			}
		}
	}
	var loose []phrase
	for i, phrase := range phrases {
		if tableAt[i] != nil {
			rows, loose = slices.Concat(rows, rowsOf(loose), tableAt[i]), nil
		} else if !isInTable[i] {
			loose = append(loose, phrase)
		}
	}
	return append(rows, rowsOf(loose)...)
}

func (p *pdfPage) ruledTables(phrases []phrase) (tables []ruledTable) {
	for i := 0; i < len(phrases) && len(p.borders) > 0 && !p.isStopped(); i++ {
		box, ok := p.boxAround(phrases[i].rect)
		if !ok {
			continue
		}
		near := rect{box.left - lineSlack, box.top - lineSlack, box.right + lineSlack, box.bottom + lineSlack}
		if len(tables) == 0 || !slices.ContainsFunc(tables[len(tables)-1], func(c ruledCell) bool { return c.touches(near) }) {
			tables = append(tables, nil)
		}
		t := &tables[len(tables)-1]
		if at := slices.IndexFunc(*t, func(c ruledCell) bool { return c.holdsMiddleOf(box) }); at >= 0 {
			(*t)[at].phrases = append((*t)[at].phrases, i)
		} else {
			*t = append(*t, ruledCell{box, []int{i}})
		}
	}
	return tables
}

// boxAround finds the nearest line on each side of some text. An underline is no side, since it meets no other.
func (p *pdfPage) boxAround(text rect) (rect, bool) {
	x, y := (text.left+text.right)/2, (text.top+text.bottom)/2
	box := rect{math.Inf(-1), math.Inf(-1), math.Inf(1), math.Inf(1)}
	for _, b := range p.borders {
		switch at := (b.left + b.right) / 2; {
		case b.top > y+1 || b.bottom < y-1 || b.height() < lineSlack:
		case at < x:
			box.left = max(box.left, at)
		default:
			box.right = min(box.right, at)
		}
	}
	for _, r := range p.rules {
		meetsSide := r.left < box.left+maxRuleWidth || r.right > box.right-maxRuleWidth
		switch at := (r.top + r.bottom) / 2; {
		case !meetsSide || r.right < box.left+lineSlack || r.left > box.right-lineSlack:
		case at < y:
			box.top = max(box.top, at)
		default:
			box.bottom = min(box.bottom, at)
		}
	}
	return box, !math.IsInf(box.width()+box.height(), 0)
}

// rows gives nil for a table with no merged cell, or with rows or columns that have no line between them.
func (t ruledTable) rows(phrases []phrase) (rows []pdfRow) {
	var xs, ys []float64
	for _, c := range t {
		if !c.isOneCell(phrases) {
			return nil
		}
		xs, ys = append(xs, c.left, c.right), append(ys, c.top, c.bottom)
	}
	xs, ys = distinctLines(xs), distinctLines(ys)
	isMerged := func(c ruledCell) bool {
		return lineAt(xs, c.right)-lineAt(xs, c.left) > 1 || lineAt(ys, c.bottom)-lineAt(ys, c.top) > 1
	}
	// The boxes of a diagram do not line up, and so make many more places than there are cells.
	isGrid := len(t) > 3 && len(xs) > 2 && len(ys) > 2 && (len(xs)-1)*(len(ys)-1) <= 3*len(t)
	if !isGrid || !slices.ContainsFunc(t, isMerged) {
		return nil
	}
	first := t[0].phrases[0]
	for y := range len(ys) - 1 {
		var row pdfRow
		for x := 0; x < len(xs)-1; x++ {
			place := phrase{rect: rect{xs[x] + 1, ys[y] + 1, xs[x+1] - 1, ys[y+1] - 1}, size: phrases[first].size, table: first + 1}
			if at := slices.IndexFunc(t, func(c ruledCell) bool { return c.holdsMiddleOf(place.rect) }); at >= 0 {
				place.text = t[at].text(phrases)
				x = max(lineAt(xs, t[at].right)-1, x)
				place.right = xs[x+1] - 1
			}
			row = append(row, place)
		}
		rows = append(rows, row)
	}
	return rows
}

func (c ruledCell) isOneCell(phrases []phrase) bool {
	numbers := 0
	for n, i := range c.phrases {
		if isNumber(phrases[i].text) {
			numbers++
		}
		if n > 0 && !phrases[i].isNextLineOf(phrases[c.phrases[n-1]]) {
			return false
		}
	}
	return numbers < 2
}

func (c ruledCell) text(phrases []phrase) string {
	whole := phrases[c.phrases[0]]
	for _, i := range c.phrases[1:] {
		whole.extend(phrases[i])
	}
	return whole.text
}

func distinctLines(places []float64) []float64 {
	slices.Sort(places)
	return slices.CompactFunc(places, func(a, b float64) bool { return math.Abs(a-b) < lineSlack })
}

// lineAt gives the index of the line that stands for a place.
func lineAt(lines []float64, place float64) int {
	after, isExact := slices.BinarySearch(lines, place)
	if isExact {
		return after
	}
	return after - 1
}
