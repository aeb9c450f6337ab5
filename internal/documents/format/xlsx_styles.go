package format

import (
	"math"
	"strconv"
)

type cellStyle struct {
	format                              numberFormat
	isBold, isStruck, isTiny, isOnWhite bool
	// isFaint says that the text has the colour of its fill.
	isFaint bool
}

// cellStyles gives at least one style.
func cellStyles(part *element) (styles []cellStyle) {
	formats := map[string]numberFormat{}
	for _, e := range part.child("numFmts").all() {
		formats[e.attribute("numFmtId")] = parseNumberFormat(e.attribute("formatCode"))
	}
	for _, e := range part.child("cellXfs").all() {
		id := e.attribute("numFmtId")
		if formats[id] == nil {
			formats[id] = parseNumberFormat(builtInFormat(integer(id, 0, math.MaxInt16)))
		}
		font, fill := nth(part.child("fonts"), e.attribute("fontId")), nth(part.child("fills"), e.attribute("fillId"))
		style := cellStyle{format: formats[id], isBold: font.child("b").isOn(), isStruck: font.child("strike").isOn()}
		style.isOnWhite = colourOfFill(fill) == white
		style.isTiny, style.isFaint = isTiny(font), sheetColour(font.child("color")).blendsInto(colourOfFill(fill))
		styles = append(styles, style)
	}
	if len(styles) == 0 {
		return []cellStyle{{isOnWhite: true}}
	}
	return styles
}

func isTiny(font *element) bool {
	size, err := strconv.ParseFloat(font.child("sz").value(), 64)
	return err == nil && size < minFontSize
}

func nth(list *element, index string) *element {
	if i := integer(index, 0, len(list.all())); i < len(list.all()) {
		return list.children[i]
	}
	return nil
}

func colourOfFill(fill *element) colour {
	switch kind := fill.child("patternFill").attribute("patternType"); {
	case kind == "solid":
		return sheetColour(fill.child("patternFill", "fgColor"))
	case fill.child("gradientFill") == nil && (kind == "" || kind == "none"):
		return white
	}
	return colour{}
}

// sheetColour knows white and black among the numbered colours.
func sheetColour(e *element) colour {
	switch rgb, theme, indexed := e.attribute("rgb"), e.attribute("theme"), e.attribute("indexed"); {
	case e.attribute("tint") != "" && !isZero(e.attribute("tint")):
		return colour{}
	case len(rgb) >= 6:
		return hexColour(rgb[len(rgb)-6:])
	case theme == "0" || indexed == "1" || indexed == "9":
		return white
	case theme == "1" || indexed == "0" || indexed == "8":
		return black
	}
	return colour{}
}

// builtInFormat gives a format that a file names only by number. Their currency signs depend on who opens the file.
func builtInFormat(id int) string {
	switch {
	case id == 1:
		return "0"
	case id == 2:
		return "0.00"
	case id == 3 || id == 5 || id == 6 || id == 37 || id == 38 || id == 41 || id == 42:
		return "#,##0"
	case id == 4 || id == 7 || id == 8 || id == 39 || id == 40 || id == 43 || id == 44:
		return "#,##0.00"
	case id == 9:
		return "0%"
	case id == 10:
		return "0.00%"
	case id == 17:
		return "yyyy-mm"
	case id == 18 || id == 20 || id == 32:
		return "h:mm"
	case id == 19 || id == 21 || id == 33 || id == 45 || id == 47:
		return "h:mm:ss"
	case id == 22:
		return "yyyy-mm-dd h:mm"
	case id == 46:
		return "[h]:mm:ss"
	case (id >= 14 && id <= 16) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58):
		return "yyyy-mm-dd"
	}
	return "General"
}
