package format

import (
	"slices"
	"strings"
	"unicode"
)

const (
	maxHeadingLength = 120
	maxHeadingLevel  = 9
	// maxRepeatedBytes bounds a note or a table's header that is written in each passage that needs it.
	maxRepeatedBytes = PassageBytes / 2
)

// writer turns blocks into sections of passages. Each passage can be read alone: it has its notes, and its table's header.
type writer struct {
	*document
	sections []Section
	// above holds the present heading and those over it.
	above []block
	// prose is the text since the last table. pieces are the parts of the section before it, each no longer than a passage.
	prose    strings.Builder
	previous blockKind
	pieces   []string
	// placed has the numbers of the notes that are in some passage.
	placed  map[int]bool
	written int
}

func writeSections(d *document) []Section {
	w := &writer{document: d, placed: map[int]bool{}}
	for i, note := range d.notes {
		d.notes[i] = clean(note)
	}
	for _, b := range d.blocks {
		if d.isStopped() {
			return nil
		}
		switch b.kind {
		case heading:
			w.begin(b)
		case tabular:
			w.endProse()
			w.writeTable(b.table)
		default:
			w.writeProse(b)
		}
	}
	w.endSection(false)
	w.writeOtherNotes()
	return w.sections
}

func (w *writer) writeProse(b block) {
	text := strings.TrimRightFunc(strings.TrimLeft(clean(b.text), "\n"), unicode.IsSpace)
	if text == "" {
		return
	}
	if b.kind != listItem || w.previous != listItem {
		w.prose.WriteString("\n")
	}
	w.prose.WriteString("\n")
	w.prose.WriteString(text)
	w.previous = b.kind
}

func (w *writer) endProse() {
	w.addText("", w.prose.String(), PassageBytes)
	w.prose.Reset()
}

// addText cuts text into pieces that begin with lead. It cuts finer where notes need the room.
func (w *writer) addText(lead, text string, limit int) {
	for _, piece := range split(text, limit-len(lead)) {
		if !w.fits(lead+piece) && limit/2 > len(lead)+100 {
			w.addText(lead, piece, limit/2)
		} else {
			w.addPiece(lead + piece)
		}
	}
}

func (w *writer) addPiece(piece string) {
	if w.charge(len(piece)); !w.isStopped() {
		w.pieces = append(w.pieces, piece)
	}
}

// charge bounds what is written. With its headers, notes and merged cells repeated, that is more than was read.
func (w *writer) charge(bytes int) {
	if w.written += bytes; w.written > 2*maxTextBytes || len(w.sections) > maxSections {
		w.stop(errTooLong)
	}
}

// notesOf gives the numbers of the notes that text refers to, but for those that are too long to repeat.
func (w *writer) notesOf(text string) (numbers []int) {
	if len(w.notes) == 0 {
		return nil
	}
	for _, mark := range noteMark().FindAllStringSubmatch(text, -1) {
		n := integer(mark[1], 0, len(w.notes)+1)
		if n > 0 && n <= len(w.notes) && !slices.Contains(numbers, n) && (len(w.notes[n-1]) <= maxRepeatedBytes || !w.placed[n]) {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

func (w *writer) noteLine(number int) string {
	return "\n" + markOfNote(number) + " " + w.notes[number-1]
}

func (w *writer) fits(text string) bool {
	size := len(text)
	if size > PassageBytes {
		return false
	}
	for _, n := range w.notesOf(text) {
		size += len(markOfNote(n)) + len(w.notes[n-1]) + 2
	}
	return size <= PassageBytes
}

func (w *writer) begin(h block) {
	whole := oneLine(clean(h.text))
	h.text, h.level = whole, min(h.level, maxHeadingLevel)
	if len(w.notes) > 0 {
		h.text = oneLine(noteMark().ReplaceAllString(whole, ""))
	}
	if runes := []rune(h.text); len(runes) > maxHeadingLength {
		h.text = string(runes[:maxHeadingLength]) + "…"
	}
	if h.text != "" {
		w.endSection(len(w.above) > 0 && h.level > w.above[len(w.above)-1].level)
		w.above = append(slices.DeleteFunc(w.above, func(b block) bool { return b.level >= h.level }), h)
	}
	if h.text != whole {
		w.writeProse(block{text: whole}) // All of it must be found, with its notes.
	}
}

func (w *writer) endSection(hasChild bool) {
	w.endProse()
	titles := make([]string, len(w.above))
	for i, h := range w.above {
		titles[i] = h.text
	}
	section := Section{Name: strings.Join(titles, " > "), Passages: w.takePassages()}
	if len(section.Passages) == 0 && len(titles) > 0 && !hasChild {
		section.Passages = titles[len(titles)-1:]
	}
	if section.Name != "" || len(section.Passages) > 0 {
		w.sections = append(w.sections, section)
		w.charge(len(section.Name) * max(len(section.Passages), 1))
	}
}

// takePassages joins the pieces that fit together, and adds their notes.
func (w *writer) takePassages() (passages []string) {
	for len(w.pieces) > 0 && !w.isStopped() {
		text := w.pieces[0]
		for w.pieces = w.pieces[1:]; len(w.pieces) > 0 && w.fits(text+"\n\n"+w.pieces[0]); w.pieces = w.pieces[1:] {
			text += "\n\n" + w.pieces[0]
		}
		var notes strings.Builder
		for _, n := range w.notesOf(text) {
			notes.WriteString(w.noteLine(n))
			w.placed[n] = true
		}
		w.charge(notes.Len())
		passages = append(passages, split(text+notes.String(), PassageBytes)...)
	}
	return passages
}

// writeOtherNotes keeps a note whose mark is in no passage, as when it is in another note.
func (w *writer) writeOtherNotes() {
	var notes strings.Builder
	for i := range w.notes {
		if !w.placed[i+1] {
			notes.WriteString(w.noteLine(i + 1))
		}
	}
	if notes.Len() > 0 {
		w.sections = append(w.sections, Section{Name: "Notes", Passages: split(notes.String(), PassageBytes)})
	}
}
