package auditlog

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/bridle/bridle/internal/base/texts"
)

// formulaStarts also has the full-width forms, which spreadsheets accept in East Asian locales.
const formulaStarts = "=+-@＝＋－＠"

var columns = []string{"time", "run", "call", "agent", "principal", "tool", "args", "decision", "rule", "decided_by", "verified", "status", "joined",
	"reported_by"}

// WriteCSV writes a heading and a line for each row, in UTF-8.
func WriteCSV(w io.Writer, rows iter.Seq2[Row, error]) error {
	out := csv.NewWriter(w)
	if err := out.Write(columns); err != nil {
		return err
	}
	for row, err := range rows {
		if err == nil {
			err = out.Write(row.cells())
		}
		if err != nil {
			out.Flush()
			return errors.Join(err, out.Error())
		}
	}
	out.Flush()
	return out.Error()
}

func (r Row) cells() []string {
	cells := []string{r.Time.Format("2006-01-02T15:04:05.000Z07:00"), r.Run, r.Call, r.Agent, r.Principal, r.Tool, escapeAstral(r.Args.String()),
		string(r.Decision), r.Rule, r.DecidedBy, strconv.FormatBool(r.Verified), string(r.Status), r.Joined, r.ReportedBy}
	for i, text := range cells {
		cells[i] = safeCell(text)
	}
	return cells
}

// safeCell is text that neither a spreadsheet nor a terminal will obey.
func safeCell(text string) string {
	for _, r := range text {
		if strings.ContainsRune(formulaStarts, r) {
			return "'" + texts.SafeLine(text)
		}
		if !unicode.IsSpace(r) && !unicode.In(r, unicode.Cc, unicode.Cf) {
			break
		}
	}
	return texts.SafeLine(text)
}

// escapeAstral gives JSON's own escape to the invisible characters for which that of texts.SafeLine is not JSON.
func escapeAstral(json string) string {
	var out strings.Builder
	for _, r := range json {
		if high, low := utf16.EncodeRune(r); r > 0xffff && texts.SafeLine(string(r)) != string(r) {
			fmt.Fprintf(&out, `\u%04x\u%04x`, high, low)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
