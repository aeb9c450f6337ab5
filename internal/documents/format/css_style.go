package format

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/bridle/bridle/internal/base/pattern"
)

// style has the CSS properties of one element.
type style map[string]string

// set files a property under the name that it is read by.
func (s style) set(property, value string) {
	switch property {
	case "background-color":
		property = "background"
	case "text-decoration-line", "list-style-type", "animation-name", "overflow-x", "overflow-y":
		property = property[:strings.LastIndex(property, "-")]
	case "font":
		property, value = "font-size", strings.TrimSpace(fontSize().FindString(" "+value))
	}
	s[property] = value
}

var fontSize = pattern.New(` (?:[\d.]+(?:[a-z]+|%)|0\b)`)

// usualStyle is what a browser makes of an element's tag and attributes.
func usualStyle(n *html.Node) style {
	s := style{}
	switch n.DataAtom {
	case atom.P, atom.Div, atom.Section, atom.Article, atom.Main, atom.Aside, atom.Header, atom.Footer, atom.Blockquote, atom.Dl, atom.Dt, atom.Dd,
		atom.Li, atom.Hr, atom.Figure, atom.Figcaption, atom.Details, atom.Summary, atom.Address, atom.Form, atom.Fieldset, atom.Legend, atom.Center,
		atom.Dialog:
		s["display"] = "block"
	case atom.Pre, atom.Textarea, atom.Xmp:
		s["display"], s["white-space"] = "block", "pre"
	case atom.Button, atom.Label, atom.Img:
		s["display"] = "inline-block"
	case atom.Sup:
		s["vertical-align"] = "super"
	case atom.Sub:
		s["vertical-align"] = "sub"
	case atom.Ul, atom.Menu:
		s["list-style"], s["white-space"] = "disc", "normal"
	case atom.Ol:
		s["list-style"], s["white-space"] = cmp.Or(attributeOf(n, "type"), "decimal"), "normal"
	case atom.Font:
		s["color"] = strings.ToLower(attributeOf(n, "color"))
	case atom.Body:
		s["color"] = strings.ToLower(attributeOf(n, "text"))
	default:
	}
	if background := cmp.Or(attributeOf(n, "background"), attributeOf(n, "bgcolor")); background != "" {
		s["background"] = strings.ToLower(background)
	}
	hidden, isHidden := lookUpAttribute(n, "hidden")
	if (isHidden && hidden != "until-found") || (n.DataAtom == atom.Dialog && !hasAttribute(n, "open")) {
		s["display"] = "none"
	}
	return s
}

// isRemoved reports whether the element takes no place at all.
func (s style) isRemoved() bool { return s["display"] == "none" }

func (s style) isStruck() bool { return strings.Contains(s["text-decoration"], "line-through") }

var shrunkToNothing = pattern.New(`scale[xy]?\(0(?:\.0+)?[,)]|opacity\(0%?\)|^rect\((?:[01](?:px)?[ ,]*){4}\)|inset\((?:50|100)%\)|circle\(0(?:px|%)?\)|translate[xy]?\(-\d{4}`)

// isHidden reports whether nothing in the element can be seen.
func (s style) isHidden() bool {
	if s.isRemoved() || s["content-visibility"] == "hidden" || s["mso-hide"] == "all" {
		return true
	}
	if len(s) <= 1 && s["display"] != "" {
		return false
	}
	const farOff = -900
	isAtMost := func(limit float64, properties ...string) bool {
		return slices.ContainsFunc(properties, func(property string) bool {
			length, ok := pixels(s[property], usualFontPixels)
			return ok && length <= limit && (length == 0 || !strings.HasSuffix(s[property], "%") || property == "opacity")
		})
	}
	isShrunk := func(property string) bool { return s[property] != "" && shrunkToNothing().MatchString(s[property]) }
	isPlaced := s["position"] != "" && s["position"] != "static"
	isClipped := s["overflow"] == "hidden" || s["overflow"] == "clip"
	fadesIn := s["animation"] != "" && s["animation"] != "none"
	return (isAtMost(0.05, "opacity") && !fadesIn) || isAtMost(farOff, "text-indent", "margin-left", "margin-top") ||
		(isPlaced && isAtMost(farOff, "left", "top", "right")) || (isClipped && isAtMost(1, "width", "height", "max-width", "max-height")) ||
		slices.ContainsFunc([]string{"transform", "filter", "clip", "clip-path"}, isShrunk)
}

const usualFontPixels = 16

// pixels reads a length. Ems and percentages are of a font's size.
func pixels(value string, font float64) (float64, bool) {
	if value == "" {
		return 0, false
	}
	number := strings.TrimRight(value, "abcdefghijklmnopqrstuvwxyz%")
	n, err := strconv.ParseFloat(number, 64)
	switch value[len(number):] {
	case "", "px":
	case "pt":
		n *= 4.0 / 3
	case "em":
		n *= font
	case "%":
		n *= font / 100
	default: // Near enough, for telling nothing from something.
		n *= usualFontPixels
	}
	return n, err == nil
}

type box int

const (
	noBox box = iota
	inlineBox
	blockBox
)

// look is how an element's text shows. The last two fields are not inherited.
type look struct {
	colour, background colour
	// fontPixels is what the font's size exceeds the usual one by.
	fontPixels           float64
	isInvisible, isClear bool
	keepsSpaces          bool
	at                   position
	listStyle            string
	box                  box
	partsChildren        bool
}

func (l look) isVisible() bool {
	return !l.isInvisible && !l.isClear && usualFontPixels+l.fontPixels > minFontSize && !l.colour.blendsInto(l.background)
}

func (s style) look(l look) look {
	if value := cmp.Or(s["-webkit-text-fill-color"], s["color"]); value != "" && value != "inherit" && value != "currentcolor" {
		l.colour, l.isClear = cssColour(value)
		l.isClear = l.isClear && s["background-clip"] != "text" && !strings.Contains(s["background"]+s["background-image"], "gradient")
	}
	if value := s["background"]; value != "" && value != "none" && value != "inherit" && value != "initial" {
		if background, isClear := cssColour(value); !isClear {
			l.background = background
		}
	}
	if value := s["background-image"]; value != "" && value != "none" {
		l.background = colour{}
	}
	if size, ok := pixels(s["font-size"], usualFontPixels+l.fontPixels); ok {
		l.fontPixels = size - usualFontPixels
	} else if s["font-size"] != "" && s["font-size"] != "inherit" {
		l.fontPixels = 0
	}
	if value := s["visibility"]; value != "" && value != "inherit" {
		l.isInvisible = value == "hidden" || value == "collapse"
	}
	if value := s["white-space"]; value != "" {
		l.keepsSpaces = strings.HasPrefix(value, "pre")
	}
	switch s["vertical-align"] {
	case "super":
		l.at = raised
	case "sub":
		l.at = lowered
	}
	l.listStyle = cmp.Or(strings.TrimSpace(listPlacement().ReplaceAllString(s["list-style"], "")), l.listStyle)
	display := s["display"]
	l.box, l.partsChildren = noBox, strings.HasSuffix(display, "flex") || strings.HasSuffix(display, "grid")
	switch {
	case display == "" || display == "inline" || display == "contents" || l.at != onLine:
	case strings.HasPrefix(display, "inline-") || display == "table-cell":
		l.box = inlineBox
	default:
		l.box = blockBox
	}
	return l
}

var listPlacement = pattern.New(`inside|outside`)
