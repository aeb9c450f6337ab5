package format

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/texts"
)

const (
	// maxUnzippedBytes is for all the parts that are read.
	maxUnzippedBytes = 256 << 20
	maxXMLDepth      = 256
)

// officeFile is the zip of XML parts that Word and Excel save. A part that is damaged stops the document.
type officeFile struct {
	*document
	parts      map[string]*zip.File
	errDamaged error
	unzipped   uint64
	elements   int
}

func openOffice(d *document, data []byte, errDamaged error) (*officeFile, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, errDamaged
	}
	f := &officeFile{document: d, parts: map[string]*zip.File{}, errDamaged: errDamaged}
	for _, part := range archive.File {
		f.parts[partKey(part.Name)] = part
	}
	return f, nil
}

func partKey(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

// element is a part of an XML tree, named without its namespace. Its methods take nil for one that is absent.
type element struct {
	name       string
	attributes []xml.Attr
	children   []*element
	text       string
}

// child follows a path of names.
func (e *element) child(path ...string) *element {
	for _, name := range path {
		i := slices.IndexFunc(e.all(), func(c *element) bool { return c.name == name })
		if i < 0 {
			return nil
		}
		e = e.children[i]
	}
	return e
}

func (e *element) all() []*element {
	if e == nil {
		return nil
	}
	return e.children
}

// find gives the outermost elements of a name, at any depth.
func (e *element) find(name string) (found []*element) {
	for _, c := range e.all() {
		if c.name == name {
			found = append(found, c)
		} else {
			found = append(found, c.find(name)...)
		}
	}
	return found
}

func (e *element) attribute(name string) string {
	if e == nil {
		return ""
	}
	for _, a := range e.attributes {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (e *element) value() string { return e.attribute("val") }

func (e *element) content() string {
	if e == nil {
		return ""
	}
	return e.text
}

// isOn reads a switch, which is on unless it says otherwise.
func (e *element) isOn() bool { return e != nil && (e.value() == "" || isTrue(e.value())) }

func isTrue(value string) bool { return value == "1" || value == "true" || value == "on" }

// link leads from one part to another. Its kind is the last word of its type, such as "styles".
type link struct{ id, kind, target string }

type links []link

func (f *officeFile) linksOf(part string) (found links) {
	dir, base := path.Split(part)
	for _, e := range f.read(dir + "_rels/" + base + ".rels").find("Relationship") {
		target, isAbsolute := strings.CutPrefix(e.attribute("Target"), "/")
		if !isAbsolute {
			target = path.Join(dir, target)
		}
		found = append(found, link{e.attribute("Id"), path.Base(e.attribute("Type")), target})
	}
	return found
}

// ofKind gives the part of a kind, or else the usual name.
func (l links) ofKind(kind, usual string) string {
	if i := slices.IndexFunc(l, func(l link) bool { return l.kind == kind }); i >= 0 {
		return l[i].target
	}
	return usual
}

func (l links) withID(id string) string {
	if i := slices.IndexFunc(l, func(l link) bool { return l.id == id }); i >= 0 {
		return l[i].target
	}
	return ""
}

// read gives a part's root, or nil if there is no such part.
func (f *officeFile) read(name string) *element { return f.stream(name, "", nil) }

// stream is read, but each child of an element named parent goes to visit and is not kept.
func (f *officeFile) stream(name, parent string, visit func(*element)) *element {
	part := f.parts[partKey(name)]
	if part == nil || f.isStopped() {
		return nil
	}
	opened, err := part.Open()
	if err != nil {
		f.stop(f.errDamaged)
		return nil
	}
	defer opened.Close()
	// The zip reader fails if a part is longer than it says.
	if f.unzipped += min(part.UncompressedSize64, maxUnzippedBytes+1); f.unzipped > maxUnzippedBytes {
		f.stop(errTooLong)
		return nil
	}
	decoder := xml.NewDecoder(texts.NewReader(opened))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var open []*element
	var text []byte
	for kept := f.elements; !f.isStopped(); {
		token, err := decoder.Token()
		if err != nil || len(open) > maxXMLDepth {
			f.stop(f.errDamaged)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if len(open) > 0 && open[len(open)-1].name == parent {
				kept = f.elements
			}
			open, text = append(open, &element{name: token.Name.Local, attributes: token.Attr}), text[:0]
			if f.elements++; f.elements > maxElements {
				f.stop(errTooLong)
			}
		case xml.CharData:
			text = append(text, token...)
		case xml.EndElement:
			e := open[len(open)-1]
			e.text, text, open = string(text), text[:0], open[:len(open)-1]
			if len(open) == 0 {
				return e
			}
			if above := open[len(open)-1]; above.name == parent {
				visit(e)
				f.elements = kept
			} else {
				above.children = append(above.children, e)
			}
		}
	}
	return nil
}
