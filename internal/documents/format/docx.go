package format

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"io/fs"
	"strconv"
	"strings"
)

const (
	maxPartBytes = 128 << 20
	maxXMLDepth  = 256
)

var errNotDOCX = errors.New("it is damaged, has a password, or is not a Word document; save it again as .docx")

func readDOCX(ctx context.Context, data []byte, o *outline) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return errNotDOCX
	}
	levels, err := headingStyles(ctx, archive)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var text strings.Builder
	var level, cells, skipped int
	var inside string
	var raised bool
	err = walkPart(ctx, archive, mainPart(ctx, archive), func(token xml.Token) {
		switch token := token.(type) {
		case xml.StartElement:
			inside = token.Name.Local
			if skipped > 0 || isSuperseded(inside) {
				skipped++
				return
			}
			switch inside {
			case "pStyle":
				level = cmp.Or(levels[attribute(token, "val")], levelOfStyle(attribute(token, "val")))
			case "outlineLvl":
				level = levelOfOutline(attribute(token, "val"))
			case "tab":
				text.WriteString(" ")
			case "br", "cr":
				text.WriteString("\n")
			case "noBreakHyphen":
				text.WriteString("-")
			case "r":
				raised = false
			case "vertAlign":
				raised = attribute(token, "val") == "superscript"
			case "t":
				if raised {
					text.WriteString(superscript)
				}
			case "tc":
				cells++
			}
		case xml.CharData:
			if inside == "t" && skipped == 0 {
				text.Write(token)
			}
		case xml.EndElement:
			inside = ""
			if skipped > 0 {
				skipped--
				return
			}
			switch token.Name.Local {
			case "p":
				endParagraph(o, strings.TrimSpace(text.String()), level, cells > 0)
				text.Reset()
				level = 0
			case "tc":
				cells--
				o.write("| ")
			case "tr", "tbl":
				o.write("\n")
			}
		}
	})
	if errors.Is(err, fs.ErrNotExist) {
		return errNotDOCX
	}
	return err
}

// mainPart names the part that has the text. Word for the web may call it document2.xml.
func mainPart(ctx context.Context, archive *zip.Reader) string {
	name := "word/document.xml"
	_ = walkPart(ctx, archive, "_rels/.rels", func(token xml.Token) { // Without this part, the usual name is tried.
		if element, _ := token.(xml.StartElement); strings.HasSuffix(attribute(element, "Type"), "/officeDocument") {
			name = strings.TrimPrefix(attribute(element, "Target"), "/")
		}
	})
	return name
}

// isSuperseded tells tracked changes, and the second copy that Word keeps of a text box.
func isSuperseded(element string) bool {
	return element == "del" || element == "moveFrom" || element == "pPrChange" || element == "Fallback"
}

func endParagraph(o *outline, text string, level int, inCell bool) {
	switch {
	case text == "":
	case inCell:
		o.write(text + " ")
	case level > 0:
		o.begin(level, text)
	default:
		o.write(text + "\n\n")
	}
}

// headingStyles gives the level of each style, by id. Word translates the ids, but not the names.
func headingStyles(ctx context.Context, archive *zip.Reader) (map[string]int, error) {
	levels, id := map[string]int{}, ""
	return levels, walkPart(ctx, archive, "word/styles.xml", func(token xml.Token) {
		switch element, _ := token.(xml.StartElement); element.Name.Local {
		case "style":
			id = attribute(element, "styleId")
		case "name":
			levels[id] = levelOfStyle(attribute(element, "val"))
		case "basedOn":
			levels[id] = cmp.Or(levels[id], levels[attribute(element, "val")])
		case "outlineLvl":
			levels[id] = levelOfOutline(attribute(element, "val"))
		}
	})
}

func levelOfStyle(name string) int {
	number, isHeading := strings.CutPrefix(strings.ToLower(name), "heading")
	if level, err := strconv.Atoi(strings.TrimSpace(number)); isHeading && err == nil {
		return level
	}
	return 0
}

// levelOfOutline reads Word's own count, which begins at 0 and in which 9 means plain text.
func levelOfOutline(value string) int {
	if level, err := strconv.Atoi(value); err == nil && level < maxHeadingLevel {
		return level + 1
	}
	return 0
}

func attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func walkPart(ctx context.Context, archive *zip.Reader, name string, visit func(xml.Token)) error {
	part, err := archive.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return err
	} else if err != nil {
		return errNotDOCX
	}
	defer part.Close()
	limited := &io.LimitedReader{R: part, N: maxPartBytes}
	decoder := xml.NewDecoder(limited)
	for depth := 0; ctx.Err() == nil; {
		token, err := decoder.Token()
		switch token.(type) {
		case xml.StartElement:
			depth++
		case xml.EndElement:
			depth--
		}
		switch {
		case limited.N == 0:
			return errTooLong
		case errors.Is(err, io.EOF):
			return nil
		case err != nil || depth > maxXMLDepth:
			return errNotDOCX
		}
		visit(token)
	}
	return ctx.Err()
}
