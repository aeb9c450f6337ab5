package format

import (
	"cmp"
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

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
	if len(glyphs) == 0 {
		p.noteDropped(all)
		return nil, nil
	}
	drawn, err := p.RenderPageInPixels(&requests.RenderPageInPixels{Page: p.page, Width: drawnPixels, Height: drawnPixels})
	if err != nil {
		return nil, err
	}
	defer drawn.Cleanup()
	picture, ok := drawn.Result.RenderedImage.(*image.RGBA)
	if !ok {
		return nil, ErrFault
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

func (p *pdfPage) noteDropped(glyphs int) {
	if glyphs > 0 {
		p.leaveOut(hiddenText)
	}
}

// showsText reports false for an area that is all of one colour, or mostly of the text's own.
func showsText(picture *image.RGBA, area image.Rectangle, run *pdfRun) bool {
	area = area.Intersect(picture.Rect)
	var first colour
	varied, inked := 0, 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			pixel := picture.RGBAAt(x, y)
			paper := 255 - int(pixel.A) // The paper is white.
			c := colour{true, min(int(pixel.R)+paper, 255), min(int(pixel.G)+paper, 255), min(int(pixel.B)+paper, 255)}
			if first = cmp.Or(first, c); !c.blendsInto(first) {
				varied++
			}
			if c.blendsInto(run.colour) {
				inked++
			}
		}
	}
	mostInk := 0.7
	if run.colour.blendsInto(white) && run.size < 20 {
		mostInk = 0.5 // More is paper, with other text on it. A large, heavy font does come near that.
	}
	return varied > 0 && float64(inked) < mostInk*float64(area.Dx()*area.Dy())
}
