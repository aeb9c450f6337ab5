// Package format reads the text and the headings of a document, and splits it into passages.
package format

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/texts"
)

// The bounds on one document.
const (
	MaxFileBytes = 64 << 20
	maxTextBytes = 16 << 20
	maxSections  = 50_000
	maxTime      = time.Minute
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
)

var byExtension = map[string]Format{".md": Markdown, ".markdown": Markdown, ".txt": Text, ".text": Text,
	".html": HTML, ".htm": HTML, ".pdf": PDF, ".docx": DOCX}

// Of returns the format that a file's name gives, or "".
func Of(name string) Format { return byExtension[strings.ToLower(path.Ext(name))] }

// IsUnsupported reports whether a name is that of an office document which cannot be read. Its owner would expect it to be.
func IsUnsupported(name string) bool {
	return slices.Contains([]string{".doc", ".odt", ".rtf", ".ppt", ".pptx", ".xls", ".xlsx"}, strings.ToLower(path.Ext(name)))
}

var (
	errTooSlow = fmt.Errorf("reading it took more than %s; split it into smaller files", maxTime)
	errTooLong = fmt.Errorf("it has more than %d MiB of text or %d sections; split it into smaller files", maxTextBytes>>20, maxSections)
)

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

// Read returns a document's sections. Its errors are to follow the file's name.
func (r *Reader) Read(ctx context.Context, format Format, data []byte) ([]Section, error) {
	if format == PDF && r.pdf == nil {
		var err error
		if r.pdf, err = startPDFEngine(r.CacheDir); err != nil {
			return nil, err
		}
	}
	ctx, cancel := context.WithTimeoutCause(ctx, maxTime, errTooSlow)
	defer cancel()
	var o outline
	var err error
	switch format {
	case Markdown, Text:
		var text string
		text, err = texts.Decode(bytes.NewReader(data), maxTextBytes)
		switch {
		case err != nil && !errors.Is(err, texts.ErrNotText):
			err = errTooLong
		case format == Markdown:
			readMarkdown(text, &o)
		default:
			o.write(text)
		}
	case HTML:
		err = readHTML(data, &o)
	case DOCX:
		err = readDOCX(ctx, data, &o)
	case PDF:
		err = r.pdf.read(ctx, data, &o)
	}
	o.endSection(false)
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case o.isFull():
		return nil, errTooLong
	case err != nil:
		return nil, err
	case len(o.sections) == 0 && format == PDF:
		return nil, errors.New("it has no text; if it is a scan, run OCR on it")
	}
	return o.sections, nil
}

// Close frees the PDF engine, if a PDF was read.
func (r *Reader) Close() error {
	if r.pdf == nil {
		return nil
	}
	return r.pdf.close()
}
