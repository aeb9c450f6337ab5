package format

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

// delimiters are in order of preference: a comma is the likeliest to be part of a value.
const delimiters = "\t;,|"

// sampleRecords is how many records the delimiter is chosen by.
const sampleRecords = 200

var (
	// delimiterLine is Excel's way to name the delimiter.
	delimiterLine = pattern.New(`^"?sep=([\t;,|])"?[\t;,|]*\n`)
	// textFormula is how exports keep Excel from dropping the zeros of a code.
	textFormula   = pattern.New(`^="([^"]*)"$`)
	commaInNumber = pattern.New(`\d,\d`)
	decimalComma  = pattern.New(`^[^\pL,]*\d,\d[^\pL,]*$`)
)

type record struct {
	// line and lastLine count from 1.
	line, lastLine int
	fields         []string
	source         string
}

func readCSV(d *document, text string) error {
	var delimiter rune
	if named := delimiterLine().FindStringSubmatch(text); named != nil {
		delimiter, text = rune(named[1][0]), "\n"+text[len(named[0]):]
	} else {
		delimiter = chooseDelimiter(text)
	}
	if strings.Count(text, string(delimiter))+strings.Count(text, "\n") > maxElements {
		return errTooLong
	}
	records, err := readRecords(text, delimiter, maxElements)
	if err != nil {
		return err
	}
	d.blocks = tablesOfSheet(cellsOfRecords(d, records, delimiter))
	return nil
}

func cellsOfRecords(d *document, records []record, delimiter rune) (cells []cell) {
	row, lastLine := 0, 0
	usual, _ := usualWidth(records)
	width, inTable := usual, false
	for i, r := range records {
		// Column names set the width, since the rows may stop short of them, or all have a decimal comma and no quotes.
		if inTable = inTable && r.line == lastLine+1; !inTable && !slices.ContainsFunc(r.fields, isNumber) {
			width = max(width, len(r.fields))
			isNames := len(r.fields) > 1 && !strings.Contains(r.source, ", ")
			if isNames && delimiter == ',' && i+1 < len(records) && commaInNumber().MatchString(records[i+1].source) {
				width = len(r.fields)
			}
		}
		inTable = inTable || len(r.fields) >= min(usual, width)
		row, lastLine = row+r.line-lastLine, r.lastLine
		if len(r.fields) > width && !isBlank(strings.Join(r.fields[width:], "")) {
			// A value has a delimiter and no quotes, and nothing tells which. The row stays as it was written.
			d.leaveOut(fmt.Sprintf("the columns of line %d, which has more values than there are columns", r.line))
			cells = append(cells, cell{row: row, moreColumns: width - 1, text: r.source})
			continue
		}
		for column, field := range r.fields {
			if strings.HasPrefix(field, "=") {
				field = textFormula().ReplaceAllString(field, "$1")
			}
			if field = flatten(textBlocks(field)); field != "" {
				cells = append(cells, cell{row: row, column: column, text: field})
			}
		}
	}
	return cells
}

// chooseDelimiter takes the one that gives the most records of one width. A file of one column gets a tab.
func chooseDelimiter(text string) rune {
	best, most := '\t', 0
	for _, delimiter := range delimiters {
		records, _ := readRecords(text, delimiter, sampleRecords) // The wrong one may well break a quoted value.
		records = slices.DeleteFunc(records, func(r record) bool { return len(r.fields) < 2 })
		isOneColumn := !slices.ContainsFunc(records, func(r record) bool { return !decimalComma().MatchString(r.source) })
		if _, count := usualWidth(records); count > most && !isOneColumn {
			best, most = delimiter, count
		}
	}
	return best
}

// usualWidth is the commonest number of fields, above one if there is any. Of two as common, it is the one that got there first.
func usualWidth(records []record) (width, count int) {
	width, counts := 1, map[int]int{}
	for _, r := range records {
		n := len(r.fields)
		if counts[n]++; n > 1 && counts[n] > count {
			width, count = n, counts[n]
		}
	}
	return width, count
}

func readRecords(text string, delimiter rune, limit int) (records []record, err error) {
	newReader := func(text string) *csv.Reader {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
		return reader
	}
	reader, lines := newReader(text), 0
	for len(records) < limit {
		start := reader.InputOffset()
		fields, err := reader.Read()
		if errors.Is(err, io.EOF) {
			break
		}
		whole := text[start:reader.InputOffset()]
		source := strings.TrimLeft(whole, "\n")
		first := lines + len(whole) - len(source) + 1
		lines += strings.Count(whole, "\n")
		source = strings.TrimRight(source, "\n")
		if errors.Is(err, csv.ErrBareQuote) { // As in 5" nails.
			lenient := newReader(source)
			lenient.LazyQuotes = true
			fields, err = lenient.Read()
		}
		if err != nil {
			return records, fmt.Errorf("line %d has a quotation mark that does not close its value; mend it, or save the file again from a spreadsheet", first)
		}
		records = append(records, record{first, lines, fields, source})
	}
	return records, nil
}
