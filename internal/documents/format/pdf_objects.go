package format

import (
	"slices"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

const (
	// maxPageObjects bounds how many are looked at, for pictures and for lines that strike text out.
	maxPageObjects = 10_000
	maxRuleWidth   = 3
)

// readObjects returns how many things the page draws.
func (p *pdfPage) readObjects() int {
	count := result(p.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: p.page})).Count
	byFill := map[colour][]references.FPDF_PAGEOBJECT{}
	for i := range min(count, maxPageObjects) {
		object := result(p.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: p.page, Index: i})).PageObject
		kind := result(p.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object})).Type
		if kind != enums.FPDF_PAGEOBJ_TEXT {
			p.addShape(kind, p.boundsOf(object))
			continue
		}
		p.texts = append(p.texts, object)
		c := result(p.FPDFPageObj_GetFillColor(&requests.FPDFPageObj_GetFillColor{PageObject: object})).FillColor
		fill := colour{c.A > 0, int(c.R), int(c.G), int(c.B)}
		if byFill[fill] = append(byFill[fill], object); len(byFill[fill]) > len(byFill[p.usualFill]) {
			p.usualFill = fill
		}
	}
	delete(byFill, p.usualFill)
	for _, objects := range byFill {
		for _, object := range objects {
			p.otherFills = append(p.otherFills, p.boundsOf(object))
		}
	}
	if count > maxPageObjects {
		p.otherFills, p.patches = []rect{p.place(p.bounds)}, []rect{p.place(p.bounds)}
	}
	return count
}

func (p *pdfPage) addShape(kind enums.FPDF_PAGEOBJ, r rect) {
	switch {
	case kind == enums.FPDF_PAGEOBJ_FORM: // It can hold anything.
		p.pictures, p.otherFills = append(p.pictures, r), append(p.otherFills, r)
	case kind == enums.FPDF_PAGEOBJ_IMAGE:
		p.pictures = append(p.pictures, r)
	case kind == enums.FPDF_PAGEOBJ_PATH && r.height() <= maxRuleWidth && r.width() > 1.5*r.height():
		p.rules = append(p.rules, r)
	case kind == enums.FPDF_PAGEOBJ_PATH && r.width() <= maxRuleWidth:
		p.borders = append(p.borders, r)
	default:
		p.patches = append(p.patches, r)
	}
}

func (p *pdfPage) boundsOf(object references.FPDF_PAGEOBJECT) rect {
	b := result(p.FPDFPageObj_GetBounds(&requests.FPDFPageObj_GetBounds{PageObject: object}))
	return p.place(structs.FPDF_FS_RECTF{Left: b.Left, Top: b.Top, Right: b.Right, Bottom: b.Bottom})
}

// fillOf asks the engine only where it must, since that costs more than all else about a glyph.
func (p *pdfPage) fillOf(text references.FPDF_TEXTPAGE, index int, place rect) colour {
	if !slices.ContainsFunc(p.otherFills, place.touches) {
		return p.usualFill
	}
	fill := result(p.FPDFText_GetFillColor(&requests.FPDFText_GetFillColor{TextPage: text, Index: index}))
	return colour{fill.A > 0, int(fill.R), int(fill.G), int(fill.B)}
}
