package format

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

const maxPageCharacters = 500_000

// rect is in points from the top left corner of the page as it is shown.
type rect struct{ left, top, right, bottom float64 }

func (r rect) width() float64  { return r.right - r.left }
func (r rect) height() float64 { return r.bottom - r.top }

func (r rect) with(o rect) rect {
	return rect{min(r.left, o.left), min(r.top, o.top), max(r.right, o.right), max(r.bottom, o.bottom)}
}

func (r rect) holdsMiddleOf(o rect) bool {
	x, y := (o.left+o.right)/2, (o.top+o.bottom)/2
	return r.left <= x && x <= r.right && r.top <= y && y <= r.bottom
}

func (r rect) isLevelWith(o rect) bool {
	return min(r.bottom, o.bottom)-max(r.top, o.top) > min(r.height(), o.height())/3
}

func (r rect) sharesColumnWith(o rect) bool { return r.left < o.right && o.left < r.right }

func (r rect) touches(o rect) bool {
	return r.left <= o.right && o.left <= r.right && r.top <= o.bottom && o.top <= r.bottom
}

// glyph is a character that is drawn.
type glyph struct {
	text string
	rect
	*pdfRun
	// before is the space or the line's end that stands before it, or 0.
	before rune
}

// pdfRun is what glyphs have in common that follow each other on one line, in one size and colour.
type pdfRun struct {
	baseline, size float64
	// colour is the fill, if that alone is what the glyphs are painted with.
	fill, colour colour
	isUpright    bool
	// isUnpainted is true of the text that OCR lays over a scan.
	isUnpainted bool
}

type pdfPage struct {
	*pdfFile
	page   requests.Page
	bounds structs.FPDF_FS_RECTF
	turns  int
	// pictures may hold text. rules are thin level lines, and borders upright ones.
	pictures, rules, borders []rect
	// patches are the other shapes, which may cover text or lie behind it.
	patches []rect
	texts   []references.FPDF_PAGEOBJECT
	// usualFill is the colour of all text but that in otherFills.
	usualFill  colour
	otherFills []rect
}

// readPage reports false for a page that has a picture, or text in no known alphabet, in place of text.
func (f *pdfFile) readPage(index int) (rows []pdfRow, isRead bool, err error) {
	p := pdfPage{pdfFile: f, page: requests.Page{ByIndex: &requests.PageByIndex{Document: f.handle, Index: index}}}
	p.bounds = result(f.FPDF_GetPageBoundingBox(&requests.FPDF_GetPageBoundingBox{Page: p.page})).Rect
	p.turns = int(result(f.FPDFPage_GetRotation(&requests.FPDFPage_GetRotation{Page: p.page})).PageRotation)
	objects := p.readObjects()
	glyphs, err := p.readGlyphs()
	if err != nil {
		return nil, false, err
	}
	if isGarbled(glyphs) {
		return nil, false, nil
	}
	// A scan may have been stamped with a line of text.
	const fewGlyphs = 60
	shown := p.place(p.bounds)
	isScan := slices.ContainsFunc(p.pictures, func(r rect) bool { return r.width()*r.height() > 0.9*shown.width()*shown.height() })
	isRead = objects == 0 || len(glyphs) > fewGlyphs || (len(glyphs) > 0 && !isScan)
	if glyphs, err = p.withoutHidden(glyphs); err != nil {
		return nil, false, err
	}
	fields, struck := p.readAnnotations()
	glyphs = strikeOut(glyphs, func(g glyph) bool {
		return slices.ContainsFunc(struck, func(r rect) bool { return r.holdsMiddleOf(g.rect) })
	})
	glyphs = dropGlyphs(glyphs, func(i int) bool { // The line that a value is written on.
		return glyphs[i].text == "_" && slices.ContainsFunc(fields, func(f pdfField) bool { return f.holdsMiddleOf(glyphs[i].rect) })
	})
	for _, rule := range p.rules {
		if !p.isStopped() {
			glyphs = withFraction(withoutStruck(glyphs, rule), rule)
		}
	}
	phrases := p.partCells(phrasesOf(glyphs))
	for _, field := range fields {
		phrases = field.placeAmong(phrases)
	}
	for _, phrase := range phrases {
		p.count(phrase.text)
	}
	return p.rowsOfPage(p.withNotes(phrases)), isRead, nil
}

// point turns a place on the page as it is stored into one as it is shown.
func (p *pdfPage) point(x, y float64) (float64, float64) {
	width, height := float64(p.bounds.Right-p.bounds.Left), float64(p.bounds.Top-p.bounds.Bottom)
	x, y = x-float64(p.bounds.Left), float64(p.bounds.Top)-y
	for range p.turns {
		x, y, width, height = height-y, x, height, width
	}
	return x, y
}

func (p *pdfPage) place(r structs.FPDF_FS_RECTF) rect {
	x1, y1 := p.point(float64(r.Left), float64(r.Top))
	x2, y2 := p.point(float64(r.Right), float64(r.Bottom))
	return rect{min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)}
}

func (p *pdfPage) readGlyphs() (glyphs []glyph, err error) {
	loaded, err := p.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: p.page})
	if err != nil {
		return nil, err
	}
	text := loaded.TextPage
	count := result(p.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: text})).Count
	if count > maxPageCharacters {
		return nil, errNotPDF
	}
	var last glyph
	var before, high rune
	for i := 0; i < count && !p.isStopped(); i++ {
		r := rune(result(p.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: text, Index: i})).Unicode)
		switch {
		case r == '\r' || r == '\n':
			before = '\n'
			continue
		case unicode.IsSpace(r):
			before = cmp.Or(before, ' ')
			continue
		case utf16.IsSurrogate(r) && high == 0:
			high = r
			continue
		case utf16.IsSurrogate(r):
			r = utf16.DecodeRune(high, r)
		case r == '\x02' || r == '\ufffe': // The engine's marks for a hyphen that ends a line.
			r = softHyphen
		}
		box := result(p.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: text, Index: i})).Rect
		g := glyph{string(r), p.place(box), last.pdfRun, before}
		if fill := p.fillOf(text, i, g.rect); g.beginsRun(last, fill) {
			g.pdfRun = p.readRun(text, i, fill)
		}
		if g.text == "ل" && g.rect == last.rect && strings.ContainsAny(last.text, "اأإآ") { // The engine turns this ligature round.
			g.text, glyphs[len(glyphs)-1].text = last.text, g.text
		}
		glyphs, last, before, high = append(glyphs, g), g, 0, 0
	}
	_, err = p.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: text})
	return glyphs, err
}

// beginsRun spares most glyphs the many calls that reading a run takes.
func (g glyph) beginsRun(last glyph, fill colour) bool {
	if last.pdfRun == nil || fill != last.fill || (last.isUnpainted && g.before != 0) {
		return true
	}
	return math.Abs(g.top-last.top)+math.Abs(g.bottom-last.bottom) > 0.01 || math.Abs(g.left-last.right) > last.size
}

func (p *pdfPage) readRun(text references.FPDF_TEXTPAGE, index int, fill colour) *pdfRun {
	origin := result(p.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: text, Index: index}))
	matrix := result(p.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: text, Index: index})).Matrix
	size := result(p.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: text, Index: index})).FontSize
	object := result(p.FPDFText_GetTextObject(&requests.FPDFText_GetTextObject{TextPage: text, Index: index})).TextObject
	mode := result(p.FPDFTextObj_GetTextRenderMode(&requests.FPDFTextObj_GetTextRenderMode{PageObject: object})).TextRenderMode
	x, y := p.point(origin.X, origin.Y)
	nextX, nextY := p.point(origin.X+float64(matrix.A), origin.Y+float64(matrix.B))
	run := &pdfRun{fill: fill, baseline: y, size: math.Abs(size) * math.Hypot(float64(matrix.C), float64(matrix.D)),
		isUpright: nextX-x > 10*math.Abs(nextY-y), isUnpainted: mode == enums.FPDF_TEXTRENDERMODE_INVISIBLE}
	if mode == enums.FPDF_TEXTRENDERMODE_FILL {
		run.colour = fill
	}
	return run
}

// isGarbled tells a page whose fonts do not say what their letters are.
func isGarbled(glyphs []glyph) bool {
	unknown := 0
	for _, g := range glyphs {
		if r, _ := utf8.DecodeRuneInString(g.text); r == utf8.RuneError || unicode.IsControl(r) || unicode.Is(unicode.Co, r) {
			unknown++
		}
	}
	return unknown > len(glyphs)/2
}

// dropGlyphs keeps the space or the line's end that stood before a dropped glyph.
func dropGlyphs(glyphs []glyph, isDropped func(index int) bool) []glyph {
	kept, before := glyphs[:0], rune(0)
	for i, g := range glyphs {
		if before == 0 || g.before == '\n' {
			before = g.before
		}
		if !isDropped(i) {
			g.before, before = before, 0
			kept = append(kept, g)
		}
	}
	return kept
}
