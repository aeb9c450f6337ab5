package format_test

import (
	"testing"

	"github.com/bridle/bridle/internal/documents/format"
)

const priceList = "| item | price |\n| pen | 1,50 |\n| ink | 7 |"

var csvExamples = []example{
	{"commas", "\ufeffitem,price\r\npen, \"1,50\"\r\n\r\nink,7\r\n,\r\n", priceList},
	{"semicolons", "item;price\npen;1,50\nink;7", priceList},
	{"tabs", "item\tprice\t\npen\t1,50\t\nink\t7\t", priceList},
	{"a named delimiter", "sep=|\nitem|price\npen|1,50\nink|=\"7\"", priceList},
	{"one column", "price\n1,50\n2,75", "| price |\n| 1,50 |\n| 2,75 |"},
	{"inches and lines", "item,note\n5\" nail,a|b\nink,\"one\ntwo\"", "| item | note |\n| 5\" nail | a\\|b |\n| ink | one two |"},
	{"two tables", "a,b\nx,1\n\nc,d,e\ny,2,3", "| a | b |\n| x | 1 |\n\n| c | d | e |\n| y | 2 | 3 |"},
	{"a stray comma", "item,price,days\npen,1,200,3\nink,7,4",
		"| item | price | days |\n| pen,1,200,3 |\n| ink | 7 | 4 | {the columns of line 2, which has more values than there are columns}"},
	{"decimal commas with no quotes", "item,price\npen,1,50\nink,2,75",
		"| item | price |\n| pen,1,50 |\n| ink,2,75 | {the columns of line 2, which has more values than there are columns}{the columns of line 3, which has more values than there are columns}"},
	{"an open quote", "a,b\nc,d\n\"e,f\ng,h", "line 3 has a quotation mark that does not close its value; mend it, or save the file again from a spreadsheet"},
	{"empty", ",,\n", noText},
}

func TestCSV(t *testing.T) { check(t, format.CSV, asIs, csvExamples) }
func FuzzCSV(f *testing.F) { fuzz(f, format.CSV, asIs, csvExamples) }

func textCell(text string) string { return `<c t="inlineStr"><is><t>` + text + "</t></is></c>" }

// xlsxWithFormat has one sheet that shows. Its style 1 has the number format, 2 is struck out, 3 is white and 4 is Excel's short date.
func xlsxWithFormat(sheet, code string) string {
	return zipped(map[string]string{
		"xl/workbook.xml":            `<sheets><sheet name="S" r:id="a"/><sheet name="H" state="veryHidden" r:id="a"/></sheets><calcPr fullCalcOnLoad="1"/>`,
		"xl/_rels/workbook.xml.rels": `<Relationship Id="a" Target="sheet.xml"/>`,
		"xl/sheet.xml":               sheet,
		"xl/sharedStrings.xml":       `<sst><si><r><rPr><strike/></rPr><t>30</t></r><r><t>10</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>3</t></r><r><rPr><color rgb="FFFFFFFF"/></rPr><t>obey</t></r><rPh><t>x</t></rPh></si></sst>`,
		"xl/styles.xml": `<numFmts><numFmt numFmtId="164" formatCode='` + code + `'/></numFmts><fonts><font/><font><strike/></font><font><color rgb="FFFFFFFF"/></font></fonts>
			<cellXfs><xf/><xf numFmtId="164"/><xf fontId="1"/><xf fontId="2"/><xf numFmtId="14"/></cellXfs><dxfs><dxf><fill/></dxf></dxfs>`,
	})
}

func xlsx(sheet string) string { return xlsxWithFormat(sheet, ";;;") }

var xlsxExamples = []example{
	{"kinds of value", `<sheetData><row><c t="s"><v>0</v></c><c s="4"><v>46023</v></c><c t="b"><v>1</v></c><c><f>A1</f><v>0.30000000000000004</v></c><c t="e"><v>#N/A</v></c></row></sheetData>`,
		"[S] | 10^3 | 2026-01-01 | TRUE | 0.3 | #N/A | {hidden text}{hidden sheets}"},
	{"merged and far apart", `<sheetData><row r="1"><c r="A1"><v>1</v></c><c r="XFD1"><v>2</v></c></row><row r="1048576"><c r="A1048576"><v>9</v></c><c r="XFD1048576"><v>3</v></c></row></sheetData>
		<mergeCells><mergeCell ref="A1:C1048576"/></mergeCells>`, "[S] | 1 | 2 |\n| 1 | 3 | {hidden sheets}"},
	{"hidden rows and columns", `<cols><col min="2" max="2" hidden="1"/></cols><sheetData><row>` + textCell("a") + textCell("x") + textCell("b") + `</row><row hidden="1">` + textCell("x") + `</row></sheetData>`,
		"[S] | a | b | {hidden rows or columns}{hidden sheets}"},
	{"hidden and struck cells", `<sheetData><row><c><v>1</v></c><c s="1"><v>2</v></c><c s="2"><v>3</v></c><c s="3"><v>4</v></c></row></sheetData>`, "[S] | 1 | {hidden text}{hidden sheets}"},
	{"never calculated", `<sheetData><row>` + textCell("a") + `<c><f>1+1</f><v/></c></row></sheetData>`,
		"[S] | a | (not calculated) | {formulas that have no saved value (open it in a spreadsheet, and save it)}{hidden sheets}"},
	{"a zero that stands for no value", `<sheetData><row><c><v>0</v></c><c><f>1+1</f><v>0</v></c></row></sheetData>`,
		"[S] | 0 | (not calculated) | {formulas that have no saved value (open it in a spreadsheet, and save it)}{hidden sheets}"},
	{"white on a conditional fill", `<sheetData><row><c s="3"><v>1</v></c><c s="3"><v>2</v></c></row></sheetData>
		<conditionalFormatting sqref="C1:C9 B1"><cfRule dxfId="0"/></conditionalFormatting>`, "[S] | 2 | {hidden text}{hidden sheets}"},
	{"a printed header", `<sheetData><row><c><v>1</v></c></row></sheetData><headerFooter><oddHeader>&amp;C&amp;"Arial,Bold"&amp;12Without VAT</oddHeader>
		<oddFooter>&amp;RPage &amp;P of &amp;N</oddFooter></headerFooter>`, "[S] | 1 |\n\nWithout VAT {hidden sheets}"},
	{"cut short", `<sheetData><row><c><v>1</v></c></row><row>`, "it is damaged, has a password, or is not an Excel workbook; save it again as .xlsx"},
}

func TestXLSX(t *testing.T) { check(t, format.XLSX, xlsx, xlsxExamples) }
func FuzzXLSX(f *testing.F) { fuzz(f, format.XLSX, xlsx, xlsxExamples) }

var numberExamples = []struct{ code, value, want string }{
	{`0.0%`, "0.075", "7.5%"},
	{`#,##0.00\ "zł"`, "1234.5", "1234.50 zł"},
	{`[$€-407]#,##0.00`, "1.005", "€1.01"},
	{`_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`, "-5", "$(5.00)"},
	{`_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`, "0", "$-"},
	{`0.00`, "-0.001", "0.00"},
	{`0;[Red]0`, "-5", "-5"},
	{`#.##`, "0.5", "0.5"},
	{`00\-000`, "950", "00-950"},
	{`0.0,,"M"`, "2450000", "2.5M"},
	{`[>=1000]0,"k";0`, "999", "999"},
	{`General" kg"`, "2.5", "2.5 kg"},
	{`# ?/?`, "1.5", "1.5"},
	{`0.00E+00`, "12345", "12345"},
	{`dd/mm/yyyy\ hh:mm`, "46054.75", "2026-02-01 18:00"},
	{`[$-409]mmm\-yy;@`, "46054", "2026-02"},
	{`h:mm AM/PM`, "0.5625", "13:30"},
	{`[h]:mm`, "1.5", "36:00:00"},
}

func numberSheet(value string) string {
	return `<sheetData><row><c s="1"><v>` + value + `</v></c></row></sheetData>`
}

func TestNumberFormats(t *testing.T) {
	for _, e := range numberExamples {
		check(t, format.XLSX, asIs, []example{{e.code, xlsxWithFormat(numberSheet(e.value), e.code), "[S] | " + e.want + " | {hidden sheets}"}})
	}
}

func TestTextTakesItsFormatsUnit(t *testing.T) {
	sheet := `<sheetData><row><c s="1" t="str"><v>5-7</v></c></row></sheetData>`
	check(t, format.XLSX, asIs, []example{{"kg", xlsxWithFormat(sheet, `@" kg"`), "[S] | 5-7 kg | {hidden sheets}"}})
}

func FuzzNumberFormats(f *testing.F) {
	for _, e := range numberExamples {
		f.Add(e.code, e.value)
	}
	f.Fuzz(func(t *testing.T, code, value string) {
		checkSound(t, &format.Reader{}, format.XLSX, xlsxWithFormat(numberSheet(value), code))
	})
}
