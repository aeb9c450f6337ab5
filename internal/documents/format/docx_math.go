package format

import (
	"strings"
	"unicode/utf8"
)

// math writes an equation on a line, as one would type it.
func (p *wordParagraph) math(e *element) string {
	if e == nil {
		return ""
	}
	part := func(name string) string { return p.math(e.child(name)) }
	sign := func(name, usual string) string {
		if chosen := e.child(e.name+"Pr", name); chosen != nil {
			return chosen.value()
		}
		return usual
	}
	switch e.name {
	case "r":
		return p.mathRun(e)
	case "f":
		if sign("type", "") == "noBar" {
			return part("num") + " over " + part("den")
		}
		return fraction(part("num"), part("den"))
	case "sSup", "sSub", "sSubSup":
		return withScripts(part("e"), part("sub"), part("sup"))
	case "sPre":
		return " " + withScripts("", part("sub"), part("sup")) + part("e")
	case "limLow":
		return withScripts(part("e"), part("lim"), "")
	case "limUpp":
		return withScripts(part("e"), "", part("lim"))
	case "rad":
		return root(part("deg"), part("e"))
	case "nary":
		return withScripts(sign("chr", "∫"), part("sub"), part("sup")) + part("e")
	case "func":
		return " " + part("fName") + " " + grouped(part("e")) + " "
	case "d":
		return sign("begChr", "(") + p.mathList(e, "e", sign("sepChr", "|")) + sign("endChr", ")")
	case "m":
		return "[" + p.mathList(e, "mr", "; ") + "]"
	case "mr":
		return p.mathList(e, "e", ", ")
	case "eqArr":
		return p.mathList(e, "e", "; ")
	case "acc":
		return grouped(part("e")) + sign("chr", "\u0302")
	case "bar":
		return grouped(part("e")) + "\u0305"
	case "phant":
		if show := e.child("phantPr", "show"); show != nil && !show.isOn() {
			return ""
		}
	}
	return p.mathList(e, "", "")
}

// mathList joins the children of a name, or all of them.
func (p *wordParagraph) mathList(e *element, name, separator string) string {
	var parts []string
	for _, child := range shown(e.children) {
		if name == "" || child.name == name {
			parts = append(parts, p.math(child))
		}
	}
	return strings.Join(parts, p.count(separator[:min(len(separator), utf8.UTFMax)]))
}

// mathRun has two elements named rPr: the equation's own, and Word's.
func (p *wordParagraph) mathRun(run *element) string {
	var text strings.Builder
	for _, e := range shown(run.children) {
		if e.name == "rPr" && p.isDropped(run, p.runProperties(e)) {
			return ""
		}
		if e.name == "t" {
			text.WriteString(p.count(e.text))
		}
	}
	return text.String()
}
