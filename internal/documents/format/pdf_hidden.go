package format

import (
	"bytes"
	"cmp"
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// drawnPixels is the length of a drawn page's longer side.
const drawnPixels = 1000

// withoutHidden draws the page, and drops each word that leaves no trace on it. That finds text which is white, covered,
// cut off or on a layer that is turned off, all by one test.
func (p *pdfPage) withoutHidden(glyphs []glyph) ([]glyph, error) {
	isOverPicture := func(g glyph) bool {
		return slices.ContainsFunc(p.pictures, func(r rect) bool { return r.holdsMiddleOf(g.rect) })
	}
	shown := p.place(p.bounds)
	all := len(glyphs)
	glyphs = dropGlyphs(glyphs, func(i int) bool { return glyphs[i].isUnpainted && !isOverPicture(glyphs[i]) })
	if len(glyphs) == 0 || p.isPlain(glyphs) {
		p.noteDropped(all - len(glyphs))
		return glyphs, nil
	}
	picture, err := p.draw()
	if err != nil {
		return nil, err
	}
	scale := float64(picture.Rect.Dx()) / shown.width()
	isHidden := make([]bool, len(glyphs))
	for start, end := 0, 0; start < len(glyphs) && !p.isStopped(); start = end {
		first, word := glyphs[start], glyphs[start].rect
		for end = start + 1; end < len(glyphs) && glyphs[end].before == 0 && glyphs[end].fill == first.fill; end++ {
			word = word.with(glyphs[end].rect)
		}
		if first.isUpright { // The box of a line reaches into the lines around it.
			word.top, word.bottom = max(word.top, first.baseline-0.75*first.size), min(word.bottom, first.baseline+0.15*first.size)
		}
		area := image.Rect(int(word.left*scale), int(word.top*scale), int(math.Ceil(word.right*scale)), int(math.Ceil(word.bottom*scale)))
		isTiny := first.size < minFontSize*min(shown.height()/800, 1)
		// A dot or a dash can be too fine to leave a trace.
		isWord := slices.ContainsFunc(glyphs[start:end], func(g glyph) bool { return strings.ContainsFunc(g.text, unicode.IsLetter) || hasDigit(g.text) })
		if isTiny || (isWord && word.width() > 0 && !showsText(picture, area, first.pdfRun)) {
			for i := start; i < end; i++ {
				isHidden[i] = true
			}
		}
	}
	glyphs = dropGlyphs(glyphs, func(i int) bool { return isHidden[i] })
	p.noteDropped(all - len(glyphs))
	return glyphs, nil
}

// isPlain reports whether all of a page's text is dark on bare paper, so that it need not be drawn.
func (p *pdfPage) isPlain(glyphs []glyph) bool {
	const lightestInk, mostTexts = 0x99, 400 // To ask about more texts takes longer than to draw them.
	shown := p.place(p.bounds)
	mayBeHidden := func(g glyph) bool {
		isDark := g.colour.isKnown && min(g.colour.red, g.colour.green, g.colour.blue) <= lightestInk
		return !isDark || g.size < minFontSize || !shown.holdsMiddleOf(g.rect) || p.isStopped() ||
			slices.ContainsFunc(p.patches, g.touches) || slices.ContainsFunc(p.pictures, g.touches)
	}
	return len(p.texts) <= mostTexts && !slices.ContainsFunc(glyphs, mayBeHidden) && !slices.ContainsFunc(p.texts, p.mayBeMasked)
}

// mayBeMasked tells text that is see-through, clipped or on a layer. The engine forgets a clip that cuts nothing off.
func (p *pdfPage) mayBeMasked(text references.FPDF_PAGEOBJECT) bool {
	clip := result(p.FPDFPageObj_GetClipPath(&requests.FPDFPageObj_GetClipPath{PageObject: text})).ClipPath
	if _, err := p.FPDFClipPath_CountPaths(&requests.FPDFClipPath_CountPaths{ClipPath: clip}); err == nil {
		return true
	}
	for i := range result(p.FPDFPageObj_CountMarks(&requests.FPDFPageObj_CountMarks{PageObject: text})).Count {
		mark := result(p.FPDFPageObj_GetMark(&requests.FPDFPageObj_GetMark{PageObject: text, Index: uint64(i)})).Mark
		if result(p.FPDFPageObjMark_GetName(&requests.FPDFPageObjMark_GetName{PageObjectMark: mark})).Name == "OC" {
			return true
		}
	}
	return result(p.FPDFPageObj_HasTransparency(&requests.FPDFPageObj_HasTransparency{PageObject: text})).HasTransparency
}

// draw whitens the paper itself, which takes the engine longer than to draw most pages. The picture is a view of the
// engine's memory, and lasts until the engine is next called.
func (p *pdfPage) draw() (*image.RGBA, error) {
	shown := p.place(p.bounds)
	scale := drawnPixels / max(shown.width(), shown.height(), 1)
	if p.paper == "" {
		made, err := p.FPDFBitmap_Create(&requests.FPDFBitmap_Create{Width: drawnPixels, Height: drawnPixels})
		if err != nil {
			return nil, err
		}
		p.paper = made.Bitmap
	}
	pixels := func() []byte {
		return result(p.FPDFBitmap_GetBuffer(&requests.FPDFBitmap_GetBuffer{Bitmap: p.paper})).Buffer
	}
	const stride = 4 * drawnPixels
	whiteRow := bytes.Repeat([]byte{0xff}, stride)
	for row := range slices.Chunk(pixels(), stride) {
		copy(row, whiteRow)
	}
	size := image.Rect(0, 0, int(math.Round(shown.width()*scale)), int(math.Round(shown.height()*scale)))
	_, err := p.FPDF_RenderPageBitmap(&requests.FPDF_RenderPageBitmap{Bitmap: p.paper, Page: p.page, SizeX: size.Dx(), SizeY: size.Dy(),
		Flags: enums.FPDF_RENDER_FLAG_REVERSE_BYTE_ORDER})
	if err != nil {
		return nil, err
	}
	picture := &image.RGBA{Pix: pixels(), Stride: stride, Rect: size}
	if len(picture.Pix) != stride*drawnPixels {
		return nil, errNotPDF
	}
	return picture, nil
}

func (p *pdfPage) noteDropped(glyphs int) {
	if glyphs > 0 {
		p.leaveOut(hiddenText)
	}
}

// showsText reports false for an area that is all of one colour, or mostly of the text's own.
func showsText(picture *image.RGBA, area image.Rectangle, run *pdfRun) bool {
	mostInk := 0.7
	if run.colour.blendsInto(white) && run.size < 20 {
		mostInk = 0.5 // More is paper, with other text on it. A large, heavy font does come near that.
	}
	area = area.Intersect(picture.Rect)
	var first colour
	isVaried, uninked := false, 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			pixel := picture.RGBAAt(x, y)
			c := colour{true, int(pixel.R), int(pixel.G), int(pixel.B)}
			if !isVaried {
				first = cmp.Or(first, c)
				isVaried = !c.blendsInto(first)
			}
			if !c.blendsInto(run.colour) {
				uninked++
			}
		}
		if isVaried && float64(uninked) > (1-mostInk)*float64(area.Dx()*area.Dy()) {
			return true
		}
	}
	return false
}
