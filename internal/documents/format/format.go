// Package format reads a document as its author meant it to be seen, and writes it as passages.
// Each kind of file has a reader, which fills a document. One writer makes the passages of them all.
package format

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/texts"
)

// The bounds on one document.
const (
	MaxFileBytes = 64 << 20
	maxTextBytes = 16 << 20
	maxSections  = 50_000
	// maxElements bounds the tags, blocks or cells that are in memory at once.
	maxElements = 2_000_000
	maxTime     = 5 * time.Minute
)

// Format is a kind of file.
type Format string

// The formats.
const (
	Markdown Format = "markdown"
	Text     Format = "text"
	HTML     Format = "html"
	PDF      Format = "pdf"
	DOCX     Format = "docx"
	CSV      Format = "csv"
	XLSX     Format = "xlsx"
)

// Of returns the format that a file's name gives, or "".
func Of(name string) Format {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".markdown":
		return Markdown
	case ".txt", ".text":
		return Text
	case ".html", ".htm":
		return HTML
	case ".pdf":
		return PDF
	case ".docx":
		return DOCX
	case ".csv", ".tsv":
		return CSV
	case ".xlsx":
		return XLSX
	}
	return ""
}

// ErrUnknown is the reason to skip a file that has no format.
var ErrUnknown = errors.New("its format is not read; save it as .docx, .pdf, .xlsx, .csv, .html, .md or .txt")

// ErrFault says that the reader is at fault, and not the file.
var ErrFault = errors.New("bridle failed to read it")

var (
	errTooSlow = errors.New("reading it took more than 5 minutes; split it into smaller files")
	errTooLong = errors.New("it has more than 16 MiB of text, 50,000 sections or 2 million cells or tags; split it into smaller files")
	errNoText  = errors.New("it has no text to be seen; if it is a scan, run OCR on it")
)

// Contents is a document as it is indexed.
type Contents struct {
	Sections []Section
	// LeftOut names what the file has and the sections lack, such as "hidden text".
	LeftOut []string
}

// Section is the text under one heading.
type Section struct {
	// Name is the heading after those above it, as in "Backups > Restore". It is "" before the first heading.
	Name string
	// Passages is empty for a heading that only stands over others.
	Passages []string
}

// Reader reads documents, one at a time. It must be closed.
type Reader struct {
	// CacheDir, if set, is a folder in which to keep the compiled PDF engine.
	CacheDir string
	pdf      *pdfEngine
}

// Read returns a document's contents. Its errors are to follow the file's name.
func (r *Reader) Read(ctx context.Context, format Format, data []byte) (Contents, error) {
	if format == PDF && r.pdf == nil {
		var err error
		if r.pdf, err = startPDFEngine(r.CacheDir); err != nil {
			return Contents{}, err
		}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, maxTime, errTooSlow)
	defer cancel()
	d := newDocument(ctx)
	defer d.stop(nil)
	sections := r.sectionsOf(d, format, data)
	switch {
	case d.isStopped():
		return Contents{}, context.Cause(d.ctx)
	case len(sections) == 0:
		return Contents{}, errNoText
	}
	return Contents{sections, d.leftOut}, nil
}

// sectionsOf stops the document if it fails. That includes a fault of ours, since one odd file must not end a server.
func (r *Reader) sectionsOf(d *document, format Format, data []byte) []Section {
	defer func() {
		if fault := recover(); fault != nil {
			d.stop(fmt.Errorf("%w (%v); save it in another format, and please report this", ErrFault, fault))
		}
	}()
	if err := r.fill(d, format, data); err != nil {
		d.stop(err)
	}
	return writeSections(d)
}

func (r *Reader) fill(d *document, format Format, data []byte) error {
	switch format {
	case HTML:
		return readHTML(d, data)
	case DOCX:
		return readDOCX(d, data)
	case XLSX:
		return readXLSX(d, data)
	case PDF:
		return r.pdf.read(d, data)
	case Markdown:
		return withText(d, data, readMarkdown)
	case CSV:
		return withText(d, data, readCSV)
	case Text:
		return withText(d, data, readText)
	}
	return ErrUnknown
}

func withText(d *document, data []byte, read func(*document, string) error) error {
	text, err := texts.Decode(bytes.NewReader(data), maxTextBytes)
	switch {
	case errors.Is(err, texts.ErrNotText):
		return err
	case err != nil:
		return errTooLong
	}
	return read(d, text)
}

func readText(d *document, text string) error {
	d.blocks = textBlocks(text)
	return nil
}

// Close frees the PDF engine, if a PDF was read.
func (r *Reader) Close() error {
	if r.pdf == nil {
		return nil
	}
	return r.pdf.close()
}
