package format

import (
	"slices"
	"strings"
)

func (p *wordParagraph) readDrawing(e *element, background colour) {
	if isTrue(e.child("docPr").attribute("hidden")) || strings.Contains(strings.ReplaceAll(e.attribute("style"), " ", ""), "visibility:hidden") {
		if len(e.find("t")) > 0 {
			p.leaveOut(hiddenText)
		}
		return
	}
	switch e.name {
	case "anchor":
		p.hasBackdrop = p.hasBackdrop || isTrue(e.attribute("behindDoc"))
	case "wgp", "wpc", "group": // Its shapes lie on each other.
		background = colour{}
	case "wsp", "shape", "rect", "roundrect", "oval":
		background = fillOfShape(e, background)
	case "txbxContent":
		p.floating = append(p.floating, p.aside(e.children, background)...)
		return
	case "textpath": // WordArt, or a watermark.
		p.floating = append(p.floating, textBlocks(p.count(e.attribute("string")))...)
	case "chart":
		p.floating = append(p.floating, p.chart(p.read(p.links.withID(e.attribute("id"))))...)
	case "relIds": // SmartArt.
		p.floating = append(p.floating, p.drawnText(p.read(p.links.withID(e.attribute("dm"))))...)
	case "txBody":
		p.floating = append(p.floating, p.drawnText(e)...)
	case "OLEObject":
		p.leaveOut(embeddedObjects)
	}
	for _, child := range shown(e.children) {
		p.readDrawing(child, background)
	}
}

func fillOfShape(shape *element, behind colour) colour {
	fill := shape.child("spPr", "solidFill")
	switch {
	case shape.child("spPr", "noFill") != nil || shape.attribute("filled") == "f":
		return behind
	case fill.child("srgbClr") != nil && len(fill.child("srgbClr").children) == 0:
		return hexColour(fill.child("srgbClr").value())
	case len(fill.child("schemeClr").all()) == 0 && slices.Contains([]string{"bg1", "lt1"}, fill.child("schemeClr").value()):
		return white
	case shape.name != "wsp" && shape.attribute("fillcolor") == "" && shape.child("fill") == nil:
		return white
	}
	return colour{}
}
