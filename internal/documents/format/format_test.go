package format_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/bridle/bridle/internal/documents/format"
)

// outline reads a document, and writes its sections and what was left out, or the error, on one line.
func outline(ctx context.Context, r *format.Reader, kind format.Format, data string) string {
	contents, err := r.Read(ctx, kind, []byte(data))
	if err != nil {
		return err.Error()
	}
	var text strings.Builder
	for _, section := range contents.Sections {
		if section.Name != "" {
			fmt.Fprintf(&text, "[%s] ", section.Name)
		}
		fmt.Fprintf(&text, "%s ", strings.Join(section.Passages, " / "))
	}
	for _, what := range contents.LeftOut {
		fmt.Fprintf(&text, "{%s}", what)
	}
	return strings.TrimSpace(text.String())
}

type example struct{ name, data, want string }

func check(t *testing.T, kind format.Format, wrap func(string) string, examples []example) {
	t.Helper()
	for _, e := range examples {
		if got := outline(t.Context(), &format.Reader{}, kind, wrap(e.data)); got != e.want {
			t.Errorf("%s:\n got %.600q\nwant %q", e.name, got, e.want)
		}
	}
}

func asIs(data string) string { return data }

// fuzz starts from the examples. Whatever it reads must give sound passages.
func fuzz(f *testing.F, kind format.Format, wrap func(string) string, examples []example) {
	for _, e := range examples {
		f.Add(e.data[:min(len(e.data), 4000)])
	}
	f.Fuzz(func(t *testing.T, data string) {
		checkSound(t, &format.Reader{}, kind, wrap(data))
	})
}

func checkSound(t *testing.T, r *format.Reader, kind format.Format, data string) {
	contents, err := r.Read(t.Context(), kind, []byte(data))
	if errors.Is(err, format.ErrFault) {
		t.Fatal(err)
	}
	checkPassages(t, contents.Sections)
}

const (
	noText  = "it has no text to be seen; if it is a scan, run OCR on it"
	tooLong = "it has more than 16 MiB of text, 50,000 sections or 2 million cells or tags; split it into smaller files"
)

var textExamples = []example{
	{"UTF-16", "\xff\xfe#\x00 \x00\xa2\x8b", "# 订"},
	{"control characters", "a\x07 \x1b[1;31mb\x1b[0m", "a b"},
	{"characters that show nothing", "re\u00adfund\u200b\U000e0070\U000e0061\U000e0079 \u202e10³", "refund 10³"},
	{"empty", " \n", noText},
	{"not text", "caf\xe9", "it is not UTF-8 or UTF-16 text; save it as UTF-8"},
	{"too much", strings.Repeat("a", 16<<20+1), tooLong},
}

func TestText(t *testing.T) { check(t, format.Text, asIs, textExamples) }
func FuzzText(f *testing.F) { fuzz(f, format.Text, asIs, textExamples) }

func TestEachPassageOfATableHasItsHeaderAndNotes(t *testing.T) {
	var markdown, page, values, word, sheet strings.Builder
	for i := range 300 {
		part, price := fmt.Sprint("P", i), fmt.Sprint(i+40)
		if i == 0 {
			part, price = "Part", "Price"
		}
		fmt.Fprintf(&markdown, "| %s | %s%s", part, price, map[bool]string{true: "[^net] |\n|---|---|\n", false: " |\n"}[i == 0])
		fmt.Fprintf(&page, "<tr><td>%s<td>%s", part, price)
		fmt.Fprintf(&values, "%s;%s\n", part, price)
		word.WriteString(tr(tc("", part), tc("", price)))
		sheet.WriteString("<row>" + textCell(part) + textCell(price) + "</row>")
	}
	for kind, c := range map[format.Format]struct{ data, begins, ends string }{
		format.Markdown: {markdown.String() + "\n[^net]: Before tax.", "| Part | Price[note:1] |\n| P", "|\n[note:1] Before tax."},
		format.HTML:     {"<table><caption>In euros</caption>" + page.String(), "In euros\n| Part | Price |\n| P", "|"},
		format.CSV:      {"In euros\n\n" + values.String(), "| In euros | |\n| Part | Price |\n| P", "|"},
		format.DOCX:     {docx("<w:tbl>" + word.String() + "</w:tbl>"), "| Part | Price |\n| P", "|"},
		format.XLSX:     {xlsx("<sheetData>" + sheet.String() + "</sheetData>"), "| Part | Price |\n| P", "|"},
	} {
		contents, err := new(format.Reader).Read(t.Context(), kind, []byte(c.data))
		if err != nil || len(contents.Sections[0].Passages) < 3 {
			t.Fatalf("%s: %v, %v", kind, contents, err)
		}
		checkPassages(t, contents.Sections)
		for _, passage := range contents.Sections[0].Passages {
			if !strings.HasPrefix(passage, c.begins) || !strings.HasSuffix(passage, c.ends) {
				t.Errorf("%s: a passage is %q", kind, passage)
			}
		}
		whole := strings.Join(contents.Sections[0].Passages, "\n")
		for i := 1; i < 300; i++ {
			if row := fmt.Sprintf("| P%d | %d |", i, i+40); strings.Count(whole, row) != 1 {
				t.Errorf("%s: %s is there %d times", kind, row, strings.Count(whole, row))
			}
		}
	}
}

func TestUnitsAndASecondRowOfNamesAreRepeated(t *testing.T) {
	for _, head := range []string{"Part,Price,Days\n,EUR,\n", "Goods,Terms,\nPart,Price EUR,Days\n"} {
		contents, err := new(format.Reader).Read(t.Context(), format.CSV, []byte(head+strings.Repeat("P1,9,3\n", 300)))
		if err != nil {
			t.Fatal(err)
		}
		for _, passage := range contents.Sections[0].Passages {
			if !strings.Contains(passage, "Price") || !strings.Contains(passage, "EUR") {
				t.Errorf("a passage begins %.60q", passage)
			}
		}
	}
}

func TestARowLongerThanAPassageKeepsItsNames(t *testing.T) {
	contents, err := new(format.Reader).Read(t.Context(), format.CSV, []byte("Part,Terms,Price\nP1,"+strings.Repeat("Long terms. ", 400)+",9\n"))
	if err != nil {
		t.Fatal(err)
	}
	checkPassages(t, contents.Sections)
	for _, passage := range contents.Sections[0].Passages {
		if !strings.Contains(passage, "Part: P1\nTerms: Long terms.") {
			t.Errorf("a passage is %.80q", passage)
		}
	}
	if whole := strings.Join(contents.Sections[0].Passages, ""); strings.Count(whole, "Long terms.") != 400 || !strings.HasSuffix(whole, "Part: P1\nPrice: 9") {
		t.Errorf("the row is %q", whole)
	}
}

func TestANoteIsInThePassageThatRefersToIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var text, notes strings.Builder
		for i, words := range rapid.SliceOfN(rapid.IntRange(20, 300), 1, 12).Draw(t, "words") {
			fmt.Fprintf(&text, "%srule%d.[^%[2]d] ", strings.Repeat("word ", words), i)
			fmt.Fprintf(&notes, "[^%d]: except%[1]d.%s\n", i, strings.Repeat(" so", words/2))
		}
		contents, err := new(format.Reader).Read(t.Context(), format.Markdown, []byte(text.String()+"\n\n"+notes.String()))
		if err != nil || len(contents.Sections) != 1 {
			t.Fatalf("%v, %v", contents, err)
		}
		checkPassages(t, contents.Sections)
		for _, passage := range contents.Sections[0].Passages {
			for i := range 12 {
				if strings.Contains(passage, fmt.Sprintf("rule%d.", i)) != strings.Contains(passage, fmt.Sprintf("except%d.", i)) {
					t.Fatalf("rule %d is parted from its note in %q", i, passage)
				}
			}
		}
	})
}

func TestSplittingLosesNothing(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"word ", "End. ", "\n\n", "备份。", strings.Repeat("ż", 700), strings.Repeat("a b ", 200)})
	rapid.Check(t, func(t *rapid.T) {
		text := "x" + strings.Join(rapid.SliceOfN(pieces, 0, 60).Draw(t, "pieces"), "")
		contents, err := new(format.Reader).Read(t.Context(), format.Text, []byte(text))
		if err != nil {
			t.Fatal(err)
		}
		sections := contents.Sections
		checkPassages(t, sections)
		if squeeze := strings.NewReplacer(" ", "", "\n", "").Replace; squeeze(strings.Join(sections[0].Passages, "")) != squeeze(text) {
			t.Fatalf("the passages are %q", sections[0].Passages)
		}
	})
}

func checkPassages(t interface{ Fatalf(string, ...any) }, sections []format.Section) {
	for _, section := range sections {
		for _, passage := range section.Passages {
			if passage == "" || len(passage) > format.PassageBytes || !utf8.ValidString(section.Name+passage) || strings.ContainsAny(section.Name, "\n\x1b") {
				t.Fatalf("section %q has the passage %q", section.Name, passage)
			}
		}
	}
}
