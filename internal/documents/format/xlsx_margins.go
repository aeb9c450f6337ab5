package format

import (
	"slices"

	"github.com/bridle/bridle/internal/base/pattern"
)

// marginCode sets a font, a size, a colour or a place, or stands for such a thing as the page's number.
var marginCode = pattern.New(`&(?:"[^"]*"|\d+|K[0-9A-Fa-f+-]{6}|.)`)

// readMargins gives the header and footer that a sheet is printed with, if they say more than its name and page.
func (w *workbook) readMargins(margins *element) (blocks []block) {
	for _, margin := range margins.all() {
		text := oneLine(marginCode().ReplaceAllStringFunc(unescape(margin.text), func(code string) string {
			return map[string]string{"&&": "&", "&L": " ", "&C": " ", "&R": " "}[code]
		}))
		if !pageLabel().MatchString(text) {
			blocks = append(blocks, textBlocks(w.count(text))...)
		}
	}
	return blocks
}

var pageLabel = pattern.New(`(?i)^(?:page|of|[^\pL\pN])*$`)

func (w *workbook) readShapes(part string) (blocks []block) {
	for _, anchor := range shown(w.read(part).all()) {
		for _, shape := range anchor.find("sp") {
			if isTrue(shape.child("nvSpPr", "cNvPr").attribute("hidden")) {
				w.leaveOut(hiddenText)
			} else {
				blocks = append(blocks, w.drawnText(shape)...)
			}
		}
	}
	return slices.DeleteFunc(blocks, func(b block) bool { return isBlank(b.text) })
}
