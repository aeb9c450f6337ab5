package format

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

// readRow sets apart the cells whose text has the colour of their own fill.
func (w *workbook) readRow(e *element, row int) (cells, faint []cell) {
	column := 0
	for _, c := range e.find("c") {
		column = cmp.Or(placeOf(c.attribute("r")).column, min(column+1, maxSheetColumns))
		style := w.styles[integer(c.attribute("s"), 0, len(w.styles)-1)]
		text := w.valueOf(c, style)
		if isBlank(text) || style.isStruck {
			continue
		}
		switch found := (cell{row: row, column: column, text: flatten(textBlocks(w.count(text))), isHeader: style.isBold}); {
		case style.isTiny:
			w.leaveOut(hiddenText)
		case style.isFaint:
			faint = append(faint, found)
		default:
			cells = append(cells, found)
		}
	}
	return cells, faint
}

func (w *workbook) valueOf(c *element, style cellStyle) string {
	value, format := c.child("v").content(), style.format
	switch kind := c.attribute("t"); {
	case kind == "inlineStr":
		return w.textIn(readRichText(c.child("is")), style)
	case c.child("f") != nil && ((value == "" && (kind != "str" || c.child("v") == nil)) || (value == "0" && w.isUncalculated)):
		w.leaveOut(unsavedValues)
		return "(not calculated)"
	case value == "":
		return ""
	case kind == "s":
		i := integer(value, -1, len(w.strings))
		if i < 0 || i == len(w.strings) {
			w.stop(errNotXLSX)
			return ""
		}
		return w.textIn(w.strings[i], style)
	case kind == "b":
		return strings.ToUpper(strconv.FormatBool(isTrue(value)))
	case kind == "d":
		return strings.TrimSuffix(strings.TrimSuffix(value, "Z"), "T00:00:00")
	case kind == "str" || kind == "e":
		return format.showText(unescape(value))
	}
	return format.show(value, w.from1904)
}

// richText is a string whose parts can each have a font. Cells with different fills can share it.
type richText struct {
	text string
	// onWhite lacks its white parts.
	onWhite string
}

func readRichText(e *element) richText {
	runs := e.find("r")
	if len(runs) == 0 {
		text := unescape(e.child("t").content())
		return richText{text, text}
	}
	var text, onWhite line
	for _, run := range runs {
		font := run.child("rPr")
		if font.child("strike").isOn() || isTiny(font) {
			continue
		}
		part, at := run.child("t").content(), positionOf(properties{font})
		if text.write(part, at); isBlank(part) || !sheetColour(font.child("color")).blendsInto(white) {
			onWhite.write(part, at)
		}
	}
	return richText{unescape(text.take()), unescape(onWhite.take())}
}

func (w *workbook) textIn(rich richText, style cellStyle) string {
	if style.isOnWhite && rich.onWhite != rich.text {
		w.leaveOut(hiddenText)
		return style.format.showText(rich.onWhite)
	}
	return style.format.showText(rich.text)
}

var escapedCharacter = pattern.New(`_x[0-9A-Fa-f]{4}_`)

// unescape reads the way that Excel writes characters which XML lacks.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escapedCharacter().ReplaceAllStringFunc(text, func(escape string) string {
		code, _ := strconv.ParseUint(escape[2:6], 16, 16)
		return string(rune(code))
	})
}
