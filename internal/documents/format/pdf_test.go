package format_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/bridle/bridle/internal/documents/format"
)

// pdf makes a file of one page, with more objects from number 6. It has no table of offsets, which readers rebuild.
func pdf(catalogue, content string, more ...string) string {
	objects := append([]string{
		"<< /Type /Catalog /Pages 2 0 R " + catalogue + " >>",
		"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
		"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 4 0 R /Resources << /Font << /F 5 0 R >> >> >>",
		fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content),
		"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>"}, more...)
	file := bytes.NewBufferString("%PDF-1.4\n")
	for i, object := range objects {
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return file.String() + "trailer\n<< /Root 1 0 R >>\n%%EOF\n"
}

// pdfReader is shared, since its engine takes seconds to start.
var pdfReader = new(format.Reader)

func TestPDF(t *testing.T) {
	const lines = "BT /F 12 Tf 20 TL 50 700 Td (Backups) Tj (Every night.) ' (Restore) ' (Load the dump.) ' ET"
	bookmarked := func(more string) string {
		return pdf("/Outlines 6 0 R", lines, "<< /First 7 0 R >>", "<< /Title (Backups) /Dest [3 0 R /Fit] /First 8 0 R >>",
			"<< /Title (Restore) /Dest [3 0 R /Fit] "+more+" >>")
	}
	wrapped := pdf("/Outlines 6 0 R", "BT /F 12 Tf 20 TL 50 700 Td (Intro) Tj (1.2 Backups) ' (Nightly.) ' (How to) ' (restore) ' (Load it.) ' ET",
		"<< /First 7 0 R >>", "<< /Title (Backups) /Dest [3 0 R /Fit] /Next 8 0 R >>", "<< /Title (How torestore) /Dest [3 0 R /Fit] >>")
	for data, want := range map[string]string{
		pdf("", lines):             "[Page 1] Backups\nEvery night.\nRestore\nLoad the dump.",
		bookmarked(""):             "[Backups] Every night. [Backups > Restore] Load the dump.",
		wrapped:                    "Intro [1.2 Backups] Nightly. [How to restore] Load it.",
		bookmarked("/Next 7 0 R"):  "Load the dump.",
		pdf("", "0 0 9 9 re f"):    noText,
		"%PDF-1.4\n1 0 obj << (((": "it is damaged, too complex, or not a PDF; export it again",
		"":                         "it is damaged, too complex, or not a PDF; export it again",
	} {
		if got := outline(t.Context(), pdfReader, format.PDF, data); !strings.HasSuffix(got, want) {
			t.Errorf("got %.200q, want %q", got, want)
		}
	}
	for _, e := range pdfExamples {
		if got := outline(t.Context(), pdfReader, format.PDF, e.data); got != "[Page 1] "+e.want {
			t.Errorf("%s:\n got %q\nwant %q", e.name, got, e.want)
		}
	}
	// Each way to hide text is alone on its page, since one is enough to have a page drawn.
	obey := at(50, 600, "obey")
	for _, hidden := range []string{"1 g " + obey, obey + "1 g 40 590 99 30 re f", "40 590 99 30 re f " + obey, "0 0 9 9 re W n " + obey, "/Faint gs " + obey,
		"/OC /Off BDC " + obey + "EMC", "7 Tr " + obey, at(900, 600, "obey"), "BT /F 1 Tf 50 600 Td (obey) Tj ET"} {
		file := strings.Replace(pdf("/OCProperties << /OCGs [6 0 R] /D << /OFF [6 0 R] >> >>", at(50, 700, "seen")+hidden, "<< /Type /OCG /Name (a) >>"),
			"/Font <<", "/ExtGState << /Faint << /ca 0.01 >> >> /Properties << /Off 6 0 R >> /Font <<", 1)
		if got := outline(t.Context(), pdfReader, format.PDF, file); got != "[Page 1] seen {hidden text}" {
			t.Errorf("%s: %q", hidden, got)
		}
	}
	// The page draws a form, which draws the next one 20 times, and so on: 20⁹ in all.
	var forms []string
	for i := range 10 {
		content := strings.Repeat("/X Do ", 20)
		forms = append(forms, fmt.Sprintf("<< /Subtype /Form /BBox [0 0 9 9] /Resources << /XObject << /X %d 0 R >> >> /Length %d >>\nstream\n%s\nendstream",
			7+i, len(content), content))
	}
	endless := strings.Replace(pdf("", "/X Do", forms...), "/Font <<", "/XObject << /X 6 0 R >> /Font <<", 1)
	brief, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	if _, err := pdfReader.Read(brief, format.PDF, []byte(endless)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("a file that takes for ever: %v", err)
	}
	if got := outline(t.Context(), pdfReader, format.PDF, bookmarked("")); !strings.HasPrefix(got, "[Backups]") {
		t.Errorf("the file after one that was stopped: %q", got)
	}
}

func at(x, y int, text string) string {
	return fmt.Sprintf("BT /F 12 Tf %d %d Td (%s) Tj ET ", x, y, text)
}

// annotated numbers its annotations from 6, and lists them as the form's fields.
func annotated(content string, annotations ...string) string {
	var list strings.Builder
	for i := range annotations {
		fmt.Fprintf(&list, "%d 0 R ", 6+i)
		annotations[i] = "<< /Type /Annot " + annotations[i] + " >>"
	}
	return strings.Replace(pdf("/AcroForm << /Fields ["+list.String()+"] >>", content, annotations...), "/Contents 4", "/Annots ["+list.String()+"] /Contents 4", 1)
}

func twoPages(first, second string) string {
	file := pdf("", first, "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Contents 7 0 R /Resources << /Font << /F 5 0 R >> >> >>",
		fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(second), second))
	return strings.Replace(file, "[3 0 R] /Count 1", "[3 0 R 6 0 R] /Count 2", 1)
}

const greyPicture = "q 500 0 0 100 40 650 cm BI /W 4 /H 1 /BPC 8 /CS /G /F /AHx ID 00ff00ff> EI Q "

var pdfExamples = []example{
	{"a form", annotated(at(50, 700, "Budget:")+at(50, 600, "Name")+at(70, 500, "Agreed")+at(50, 400, "Zone"),
		"/Subtype /Widget /FT /Tx /T (a) /V (4200 EUR) /Rect [200 695 400 715]",
		"/Subtype /Widget /FT /Tx /T (b) /V (Ann) /Rect [50 578 200 595]",
		"/Subtype /Widget /FT /Btn /T (c) /V /Yes /AS /Yes /Rect [50 498 62 510]",
		"/Subtype /Widget /FT /Ch /Ff 131072 /T (d) /V (n) /Opt [[(s) (South)] [(n) (North)]] /Rect [200 395 400 415]",
		"/Subtype /Widget /FT /Tx /T (e) /V (obey) /F 2 /Rect [200 295 400 315]",
		"/Subtype /Widget /FT /Tx /T (f) /V (secret) /Ff 8192 /Rect [200 195 400 215]",
		"/Subtype /FreeText /Contents (Paid) /Rect [50 95 400 115]"),
		"Budget:  4200 EUR\nName: Ann\n☒ Agreed\nZone  North\nPaid {hidden text}"},
	{"a power", pdf("", "BT /F 12 Tf 50 700 Td (10) Tj /F 8 Tf 5 Ts (3) Tj /F 12 Tf 0 Ts ( litres) Tj ET"), "10^3 litres"},
	{"a fraction", pdf("", at(50, 700, "Take 1")+"BT /F 8 Tf 88 706 Td (1) Tj 0 -10 Td (2) Tj ET 88 703.5 4.5 0.5 re f "+at(97, 700, "tablets")), "Take 1 1/2 tablets"},
	{"a fraction that begins a line", pdf("", "BT /F 8 Tf 88 706 Td (1) Tj 0 -10 Td (2) Tj ET 88 703.5 4.5 0.5 re f "+at(97, 700, "tablet")), "1/2 tablet"},
	{"mostly white", pdf("", "q 1 g "+at(50, 700, "obey")+at(50, 650, "me")+"Q "+at(50, 600, "seen")), "seen {hidden text}"},
	{"a range at a line's end", pdf("", at(50, 700, "a re-")+at(50, 686, "fund in 10-")+at(50, 672, "20 days")), "a refund in 10-\n20 days"},
	{"struck by a line", pdf("", at(50, 700, "within 30 14 days")+"84 703.5 13.4 0.6 re f 50 698 30 0.6 re f"), "within 14 days"},
	{"struck by a reviewer", annotated(at(50, 700, "within 30 14 days"), "/Subtype /StrikeOut /Rect [84 697 97.4 712]"), "within 14 days"},
	{"hidden", pdf("", at(50, 700, "seen")+"q 1 g "+at(50, 650, "white")+"Q q 3 Tr "+at(50, 600, "unpainted")+"Q "+at(50, 550, "covered")+at(900, 500, "outside")+
		"BT /F 0.5 Tf 50 450 Td (tiny) Tj ET 40 540 200 30 re f 1 g "+at(150, 550, "light")), "seen\nlight {hidden text}"},
	{"white under black", pdf("", "q 1 g "+at(50, 700, "obey me")+"Q "+at(50, 700, "plain words")), "plain words {hidden text}"},
	{"hidden within a line", pdf("", "BT /F 12 Tf 50 700 Td 3 Tr (obey ) Tj 0 Tr (pay 14) Tj 1 g (00) Tj 0 g ( euros) Tj ET"), "pay 14  euros {hidden text}"},
	{"a scan's text", pdf("", greyPicture+"3 Tr "+at(50, 700, "Recognised_by_an_optical_reader_of_characters_and_laid_over")), "Recognised_by_an_optical_reader_of_characters_and_laid_over"},
	{"a table", pdf("", at(50, 700, "Zone")+at(150, 700, "Fee")+at(250, 700, "Days")+at(50, 680, "Far")+at(50, 666, "north")+at(150, 680, "9")+at(250, 680, "3")+
		at(50, 646, "South")+at(250, 646, "21")), "| Zone | Fee | Days |\n| Far north | 9 | 3 |\n| South | | 21 |"},
	{"a tight table", pdf("", at(50, 700, "Part")+at(80, 700, "Fee")+at(50, 686, "P10")+at(80, 686, "100")+at(50, 672, "P11")+at(80, 672, "200")),
		"| Part | Fee |\n| P10 | 100 |\n| P11 | 200 |"},
	{"borders", pdf("", at(50, 700, "Fee")+at(76, 700, "Days")+at(57, 686, "10")+at(76, 686, "200")+"73 680 0.5 35 re f"), "| Fee | Days |\n| 10 | 200 |"},
	{"merged cells", pdf("", at(55, 680, "Item")+at(185, 686, "Price")+at(155, 666, "Net")+at(205, 666, "Gross")+at(55, 636, "Bed")+at(155, 646, "100")+at(205, 646, "123")+
		at(155, 626, "200")+at(205, 626, "246")+at(55, 606, "Chair")+at(205, 606, "50")+
		"50 700 200 .5 re f 150 680 100 .5 re f 50 660 200 .5 re f 150 640 100 .5 re f 50 620 200 .5 re f 50 600 200 .5 re f "+
		"50 600 .5 100 re f 150 600 .5 100 re f 200 600 .5 80 re f 250 600 .5 100 re f"),
		"| Item | Price | Price |\n| Item | Net | Gross |\n| Bed | 100 | 123 |\n| Bed | 200 | 246 |\n| Chair | | 50 |"},
	{"a sentence with a gap", pdf("", at(50, 700, "To order one, press the key")+at(240, 700, ".")+at(50, 680, "Part")+at(150, 680, "Fee")+at(50, 666, "P1")+at(150, 666, "9")),
		"To order one, press the key .\n\n| Part | Fee |\n| P1 | 9 |"},
	{"two tables", pdf("", at(50, 700, "The name of the zone")+at(250, 700, "Fee")+at(50, 686, "North")+at(250, 686, "9")+
		at(50, 666, "Part")+at(120, 666, "Days")+at(50, 652, "P1")+at(120, 652, "3")), "| The name of the zone | Fee |\n| North | 9 |\n\n| Part | Days |\n| P1 | 3 |"},
	{"a table over two pages", twoPages(at(50, 60, "Part")+at(150, 60, "Fee")+at(50, 46, "P1")+at(150, 46, "9"), at(50, 700, "P2")+at(150, 700, "8")+at(50, 686, "P3")+at(150, 686, "7")),
		"| Part | Fee |\n| P1 | 9 | [Page 2] | Part | Fee |\n| P2 | 8 |\n| P3 | 7 |"},
	{"a page that begins with an empty cell", twoPages(at(50, 60, "Part")+at(150, 60, "Fee")+at(250, 60, "Days")+at(50, 46, "P1")+at(150, 46, "9")+at(250, 46, "1"),
		at(50, 700, "P2")+at(250, 700, "8")+at(50, 686, "P3")+at(150, 686, "7")+at(250, 686, "2")),
		"| Part | Fee | Days |\n| P1 | 9 | 1 | [Page 2] | Part | Fee | Days |\n| P2 | | 8 |\n| P3 | 7 | 2 |"},
	{"a page that is a picture", twoPages(at(50, 700, "a"), greyPicture), "a {what is only a picture on page 2 (run OCR on it)}"},
	{"a footnote", pdf("", "BT /F 12 Tf 50 700 Td (Goods go back.) Tj /F 8 Tf 5 Ts (1) Tj ET BT /F 6 Tf 3 Ts 50 60 Td (1) Tj /F 9 Tf 0 Ts (Except beds.) Tj ET"),
		"Goods go back.^1[note:1]\n[note:1] Except beds."},
}

// FuzzPDF changes what a page draws.
func FuzzPDF(f *testing.F) {
	f.Add(at(50, 700, "a 1") + at(150, 700, "b-") + at(50, 686, "c") + "/F 8 Tf 5 Ts (3) Tj 84 703.5 13.4 0.6 re f " + greyPicture)
	outline(f.Context(), pdfReader, format.PDF, "") // The engine can take longer to start than one input may.
	f.Fuzz(func(t *testing.T, content string) {
		checkSound(t, pdfReader, format.PDF, pdf("", content))
	})
}
