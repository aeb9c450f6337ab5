package format

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/texts"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/enums"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

const maxBookmarks = 10_000

var errNotPDF = errors.New("it is damaged, too complex, or not a PDF; export it again")

// pdfFile is an open PDF.
type pdfFile struct {
	pdfium.Pdfium
	*document
	handle references.FPDF_DOCUMENT
	// form is set once a page has a field.
	form references.FPDF_FORMHANDLE
	// paper is what each page is drawn on.
	paper references.FPDF_BITMAP
	// headings are the bookmarks, by page.
	headings  map[int][]block
	bookmarks int
	// openHeader is the first row of a table that ended its page, and may go on.
	openHeader pdfRow
}

// result gives a call's response, or an empty one if it failed. That is how the engine says that a thing lacks a property.
func result[T any](response *T, err error) *T {
	if err != nil {
		return new(T)
	}
	return response
}

// readPDF takes the bookmarks for headings. A file that has none gets a section for each page.
func readPDF(d *document, instance pdfium.Pdfium, data []byte) error {
	opened, err := instance.OpenDocument(&requests.OpenDocument{File: &data})
	if errors.Is(err, pdferrors.ErrPassword) {
		return errors.New("it has a password; save a copy without one")
	} else if err != nil {
		return errNotPDF
	}
	f := pdfFile{Pdfium: instance, document: d, handle: opened.Document, headings: map[int][]block{}}
	pages, err := f.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: f.handle})
	if err != nil {
		return errNotPDF
	}
	if result(f.FPDF_GetFormType(&requests.FPDF_GetFormType{Document: f.handle})).FormType == enums.FPDF_FORMTYPE_XFA_FULL {
		return errors.New("it is an XFA form, which only Adobe's programs show; print it to a PDF")
	}
	f.readBookmarks(nil, 1)
	var unread []string
	for index := 0; index < pages.PageCount && !d.isStopped(); index++ {
		rows, isRead, err := f.readPage(index)
		if err != nil {
			return errNotPDF
		}
		if !isRead {
			unread = append(unread, strconv.Itoa(index+1))
		}
		if len(f.headings) == 0 && len(rows) > 0 {
			d.blocks = append(d.blocks, block{kind: heading, level: 1, text: "Page " + strconv.Itoa(index+1)})
		}
		f.writePage(f.withHeader(rows), f.headings[index])
	}
	if len(unread) > 0 {
		d.leaveOut("what is only a picture on page " + texts.Excerpt(strings.Join(unread, ", "), maxLabelBytes) + " (run OCR on it)")
	}
	if !slices.ContainsFunc(d.blocks, func(b block) bool { return b.kind != heading }) && len(unread) > 0 {
		return errNoText
	}
	return nil
}

// readBookmarks counts as it goes, since bookmarks can form a circle. One that is broken is passed over: the text matters more.
func (f *pdfFile) readBookmarks(parent *references.FPDF_BOOKMARK, level int) {
	first, err := f.FPDFBookmark_GetFirstChild(&requests.FPDFBookmark_GetFirstChild{Document: f.handle, Bookmark: parent})
	if err != nil || level > maxHeadingLevel {
		return
	}
	for bookmark := first.Bookmark; bookmark != nil && f.bookmarks < maxBookmarks; {
		f.bookmarks++
		f.addHeading(*bookmark, level)
		f.readBookmarks(bookmark, level+1)
		next, err := f.FPDFBookmark_GetNextSibling(&requests.FPDFBookmark_GetNextSibling{Document: f.handle, Bookmark: *bookmark})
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
	target, err := f.FPDFBookmark_GetDest(&requests.FPDFBookmark_GetDest{Document: f.handle, Bookmark: bookmark})
	if err != nil || target.Dest == nil {
		return
	}
	page, err := f.FPDFDest_GetDestPageIndex(&requests.FPDFDest_GetDestPageIndex{Document: f.handle, Dest: *target.Dest})
	if err == nil && page.Index >= 0 {
		f.headings[page.Index] = append(f.headings[page.Index], block{kind: heading, level: level, text: title.Title})
	}
}
