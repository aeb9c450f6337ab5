package format_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/documents/format"
)

func zipped(parts map[string]string) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, content := range parts {
		part, _ := archive.CreateHeader(&zip.FileHeader{Name: name})
		fmt.Fprintf(part, `<w:root xmlns:w="w">%s</w:root>`, content)
	}
	archive.Close()
	return file.String()
}

// docx names its main part as Word for the web does.
func docx(body string) string {
	return zipped(map[string]string{
		"_rels/.rels":                   `<Relationship Type="x/officeDocument" Target="/word/document2.xml"/>`,
		"word/_rels/document2.xml.rels": `<Relationship Id="f" Target="footer1.xml"/><Relationship Id="c" Target="chart1.xml"/>`,
		"word/document2.xml":            "<w:body>" + body + "</w:body>",
		"word/footer1.xml":              p("", r("", "Valid in 2026"), `<w:fldSimple w:instr=" PAGE ">`+r("", "7")+`</w:fldSimple>`),
		"word/footnotes.xml":            `<w:footnote w:id="2">` + p("", r("", "Except mattresses.")) + `</w:footnote><w:footnote w:id="3">` + p("", r("", "Obey.")) + `</w:footnote>`,
		"word/endnotes.xml":             `<w:endnote w:id="2">` + p("", r("", "By post.")) + `</w:endnote>`,
		"word/chart1.xml":               `<ser><tx><v>Sales</v></tx><cat><pt idx="0"><v>May</v></pt></cat><val><pt idx="0"><v>12</v></pt></val></ser>`,
		"word/styles.xml": `<w:style w:styleId="Nagwek1"><w:name w:val="heading 1"/></w:style>
			<w:style w:styleId="Clause"><w:basedOn w:val="Nagwek1"/><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
			<w:style w:styleId="Secret"><w:basedOn w:val="Secret"/><w:rPr><w:vanish/></w:rPr></w:style>`,
		"word/numbering.xml": `<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="7"/><w:lvlText w:val="Clause %1."/></w:lvl>
			<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="%1(%2)"/></w:lvl></w:abstractNum>
			<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
			<w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="4"/></w:lvlOverride></w:num>`,
	})
}

func p(properties string, runs ...string) string {
	return "<w:p><w:pPr>" + properties + "</w:pPr>" + strings.Join(runs, "") + "</w:p>"
}
func r(look, text string) string {
	return "<w:r><w:rPr>" + look + "</w:rPr><w:t>" + text + "</w:t></w:r>"
}
func tr(cells ...string) string { return "<w:tr>" + strings.Join(cells, "") + "</w:tr>" }
func tc(properties, text string) string {
	return "<w:tc><w:tcPr>" + properties + "</w:tcPr>" + p("", r("", text)) + "</w:tc>"
}
func mathPart(name, text string) string {
	return "<m:" + name + "><m:r><m:t>" + text + "</m:t></m:r></m:" + name + ">"
}
func fieldMark(kind, data string) string {
	return `<w:r><w:fldChar w:fldCharType="` + kind + `">` + data + `</w:fldChar></w:r>`
}

func item(list, depth int, text string) string {
	return p(fmt.Sprintf(`<w:numPr><w:ilvl w:val="%d"/><w:numId w:val="%d"/></w:numPr>`, depth, list), r("", text))
}

const notWord = "it is damaged, has a password, or is not a Word document; save it again as .docx"

var textBox = "<w:txbxContent>" + p("", r("", "24 hour helpline")) + "</w:txbxContent>"

var wordExamples = []example{
	{"headings", p(`<w:pStyle w:val="Nagwek1"/>`, r("", "Kopie")) + p("", r("", "no"), r("", "c")) + p(`<w:outlineLvl w:val="1"/>`, r("", "Porty")), "[Kopie] noc [Kopie > Porty] Porty"},
	{"raised", p("", r("", "10"), r(`<w:vertAlign w:val="superscript"/>`, "1"), r(`<w:vertAlign w:val="superscript"/>`, "2"), r("", " m")), "10^12 m"},
	{"an equation", p("", r("", "1"), "<m:oMath><m:f>"+mathPart("num", "1")+mathPart("den", "2")+"</m:f><m:sSup>"+mathPart("e", "10")+mathPart("sup", "3")+
		"</m:sSup><m:rad>"+mathPart("e", "a+b")+"</m:rad></m:oMath>"), "1 1/2 10^3 √(a+b)"},
	{"a symbol", p("", r("", "5 "), `<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>`, r("", "g "), r(`<w:rFonts w:ascii="Symbol"/>`, "£")), "5 μg ≤"},
	{"struck and deleted", p("", r("", "within "), r("<w:strike/>", "30"), "<w:del>"+r("", "20")+"</w:del><w:ins>"+r(`<w:strike w:val="0"/>`, " 14")+"</w:ins>"), "within 14"},
	{"hidden", p("", r("<w:vanish/>", "x"), r(`<w:rStyle w:val="Secret"/>`, "x"), r(`<w:color w:val="FFFFFF"/>`, "x"), r(`<w:sz w:val="2"/>`, "x"), r("", "a")) +
		p(`<w:pStyle w:val="Secret"/>`, r("", "x")) + p(`<w:shd w:fill="000080"/>`, r(`<w:color w:val="FFFFFF"/>`, "b")), "a\n\nb {hidden text}"},
	{"a text box", p("", r("", "deposit is 50"), "<w:r><mc:AlternateContent><mc:Choice><w:drawing>"+textBox+"</w:drawing></mc:Choice><mc:Fallback><w:pict>"+textBox+
		"</w:pict></mc:Fallback></mc:AlternateContent></w:r>", r("", " euros")), "deposit is 50 euros\n\n24 hour helpline"},
	{"white text in a box", p("", "<w:r><w:drawing><wps:wsp><wps:spPr><a:noFill/></wps:spPr><w:txbxContent>"+p("", r(`<w:color w:val="FFFFFF"/>`, "x"))+"</w:txbxContent></wps:wsp>"+
		`<wps:wsp><wps:spPr><a:solidFill><a:srgbClr val="000080"/></a:solidFill></wps:spPr><w:txbxContent>`+p("", r(`<w:color w:val="FFFFFF"/>`, "a"))+"</w:txbxContent></wps:wsp></w:drawing></w:r>"),
		"a {hidden text}"},
	{"notes", p("", r("", "Goods go back."), `<w:r><w:footnoteReference w:id="2"/><w:endnoteReference w:id="2"/></w:r><w:del><w:r><w:footnoteReference w:id="3"/></w:r></w:del>`),
		"Goods go back.[note:1][note:2]\n[note:1] Except mattresses.\n[note:2] By post."},
	{"numbers", item(1, 0, "a") + item(1, 1, "b") + item(1, 1, "c") + item(1, 0, "d") + item(1, 1, "e") + item(2, 0, "f") + item(2, 0, "g") + item(0, 0, "h"),
		"Clause 7. a\n  7(a) b\n  7(b) c\nClause 8. d\n  8(a) e\nClause 4. f\nClause 5. g\n\nh"},
	{"a numbered heading", p(`<w:pStyle w:val="Clause"/><w:rPr><w:del/></w:rPr>`) + p(`<w:pStyle w:val="Clause"/>`, r("", "Pets")) + p("", r("", "No.")), "[Clause 7. Pets] No."},
	{"merged cells", "<w:tbl>" + tr(tc("", "Zone"), tc("", "Fee"), tc("", "Days")) + tr(tc(`<w:vMerge w:val="restart"/>`, "N"), tc(`<w:gridSpan w:val="2"/>`, "none")) +
		tr(tc("<w:vMerge/>", ""), tc("", "9"), tc(`<w:gridSpan w:val="999999999"/>`, "3")) + tr(`<w:trPr><w:gridBefore w:val="2"/></w:trPr>`, tc("", "21")) +
		tr("<w:trPr><w:del/></w:trPr>", tc("", "x")) + "</w:tbl>", "| Zone | Fee | Days |\n| N | none | none |\n| N | 9 | 3 |\n| | | 21 |"},
	{"fields", p("", fieldMark("begin", ""), r("", "code"), fieldMark("separate", ""), r("", "8"), fieldMark("end", ""),
		fieldMark("begin", "<w:ffData><w:checkBox><w:checked/></w:checkBox></w:ffData>"), fieldMark("end", ""),
		"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>"+r("", "Click here")+"</w:sdtContent></w:sdt>"), "8☒"},
	{"a footer", p("", r("", "a")) + `<w:sectPr><w:footerReference r:id="f"/></w:sectPr>`, "Valid in 2026\n\na"},
	{"a chart and an object", p("", `<w:r><w:drawing><c:chart r:id="c"/></w:drawing><w:object><o:OLEObject/></w:object></w:r>`), "| | Sales |\n| May | 12 | {embedded objects}"},
	{"no text", p("", "<w:r><w:drawing/></w:r>"), noText},
	{"too deep", strings.Repeat("<a>", 1000) + strings.Repeat("</a>", 1000), notWord},
}

func TestDOCX(t *testing.T) {
	check(t, format.DOCX, docx, wordExamples)
	check(t, format.DOCX, asIs, []example{{"no zip file", "text", notWord}, {"another zip file", xlsx(""), notWord}})
}

func FuzzDOCX(f *testing.F) { fuzz(f, format.DOCX, docx, wordExamples) }
