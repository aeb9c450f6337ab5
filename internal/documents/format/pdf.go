package format

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

const maxBookmarks = 10_000

var (
	errNotPDF = errors.New("it is damaged, too complex, or not a PDF; export it again")
	// PDFium marks a hyphen that only ends a line.
	pdfMarks = strings.NewReplacer("\r\n", "\n", "\ufffe", "", "\x02", "")
)

type pdfFile struct {
	pdfium.Pdfium
	document references.FPDF_DOCUMENT
	// headings are the bookmarks, by page.
	headings  map[int][]heading
	bookmarks int
}

// readPDF takes the bookmarks for headings. A file that has none gets a section for each page.
func readPDF(ctx context.Context, instance pdfium.Pdfium, data []byte, o *outline) error {
	opened, err := instance.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) {
		return errors.New("it has a password; save a copy without one")
	} else if err != nil {
		return errNotPDF
	}
	f := pdfFile{Pdfium: instance, document: opened.Document, headings: map[int][]heading{}}
	pages, err := f.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: f.document})
	if err != nil {
		return errNotPDF
	}
	f.readBookmarks(nil, 1)
	for page := 0; page < pages.PageCount && !o.isFull(); page++ {
		text, err := f.text(page)
		switch {
		case err != nil:
			return errNotPDF
		case len(f.headings) > 0:
			writePage(ctx, text, f.headings[page], o)
		case strings.TrimSpace(text) != "":
			o.begin(1, "Page "+strconv.Itoa(page+1))
			o.write(text)
		}
	}
	return nil
}

func (f *pdfFile) text(page int) (string, error) {
	loaded, err := f.FPDFText_LoadPage(&requests.FPDFText_LoadPage{
		Page: requests.Page{ByIndex: &requests.PageByIndex{Document: f.document, Index: page}}})
	if err != nil {
		return "", err
	}
	chars, err := f.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: loaded.TextPage})
	if err != nil {
		return "", err
	}
	var text string
	if chars.Count > 0 {
		found, err := f.FPDFText_GetText(&requests.FPDFText_GetText{TextPage: loaded.TextPage, Count: chars.Count})
		if err != nil {
			return "", err
		}
		text = pdfMarks.Replace(found.Text)
	}
	_, err = f.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage})
	return text, err
}

// readBookmarks counts as it goes, since bookmarks can form a circle. One that is broken is passed over: the text matters more.
func (f *pdfFile) readBookmarks(parent *references.FPDF_BOOKMARK, level int) {
	first, err := f.FPDFBookmark_GetFirstChild(&requests.FPDFBookmark_GetFirstChild{Document: f.document, Bookmark: parent})
	if err != nil || level > maxHeadingLevel {
		return
	}
	for bookmark := first.Bookmark; bookmark != nil && f.bookmarks < maxBookmarks; {
		f.bookmarks++
		f.addHeading(*bookmark, level)
		f.readBookmarks(bookmark, level+1)
		next, err := f.FPDFBookmark_GetNextSibling(&requests.FPDFBookmark_GetNextSibling{Document: f.document, Bookmark: *bookmark})
		if err != nil {
			return
		}
		bookmark = next.Bookmark
	}
}

func (f *pdfFile) addHeading(bookmark references.FPDF_BOOKMARK, level int) {
	title, err := f.FPDFBookmark_GetTitle(&requests.FPDFBookmark_GetTitle{Bookmark: bookmark})
	if err != nil || len(title.Title) > PassageBytes {
		return
	}
	target, err := f.FPDFBookmark_GetDest(&requests.FPDFBookmark_GetDest{Document: f.document, Bookmark: bookmark})
	if err != nil || target.Dest == nil {
		return
	}
	page, err := f.FPDFDest_GetDestPageIndex(&requests.FPDFDest_GetDestPageIndex{Document: f.document, Dest: *target.Dest})
	if err == nil && page.Index >= 0 {
		f.headings[page.Index] = append(f.headings[page.Index], heading{level, title.Title})
	}
}
