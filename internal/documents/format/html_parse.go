package format

import (
	"bytes"
	"errors"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/texts"
)

const maxHTMLDepth = 512

var (
	errTooDeep      = errors.New("its tags are nested more than 512 deep; close them, or save the page again from a browser")
	errNoEncoding   = errors.New("it is not UTF-8, and declares no other encoding that fits it; save it as UTF-8, or add <meta charset>")
	declaredCharset = pattern.New(`(?i)<(?:meta\s[^>]*?charset|\?xml\s[^>]*?encoding)\s*=\s*["']?\s*([\w:.-]+)`)
)

// decodeHTML takes a page for UTF-8 if it can be, and else for what it declares. It never guesses.
func decodeHTML(data []byte) (string, error) {
	text, err := texts.Decode(bytes.NewReader(data), MaxFileBytes)
	if err == nil {
		return text, nil
	}
	declared := declaredCharset().FindSubmatch(data)
	if declared == nil {
		return "", errNoEncoding
	}
	encoding, name := charset.Lookup(string(declared[1]))
	if encoding == nil || strings.HasPrefix(name, "utf-") {
		return "", errNoEncoding
	}
	decoded, err := encoding.NewDecoder().Bytes(data)
	if err != nil || bytes.ContainsAny(decoded, "\x00\ufffd") {
		return "", errNoEncoding
	}
	return string(decoded), nil
}

func parseHTML(source string) (*html.Node, error) {
	if mostElements(source) > maxElements {
		return nil, errTooLong
	}
	tree, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return nil, errTooDeep
	}
	return tree, nil
}

// mostElements bounds the size of the tree. The parser copies a formatting tag that is left open into each later block.
func mostElements(source string) (count int) {
	tokens, open, unclosed := html.NewTokenizer(strings.NewReader(source)), map[atom.Atom]int{}, 0
	for kind := tokens.Next(); kind != html.ErrorToken && count <= maxElements; kind = tokens.Next() {
		if kind == html.TextToken {
			continue
		}
		name, _ := tokens.TagName()
		switch tag := atom.Lookup(name); tag {
		case atom.B, atom.Big, atom.Code, atom.Em, atom.Font, atom.I, atom.S, atom.Small, atom.Strike, atom.Strong, atom.Tt, atom.U:
			if kind != html.EndTagToken {
				open[tag], unclosed, count = open[tag]+1, unclosed+1, count+1
			} else if open[tag] > 0 {
				open[tag], unclosed = open[tag]-1, unclosed-1
			}
		default:
			if kind != html.EndTagToken {
				count += 1 + min(unclosed, maxHTMLDepth)
			}
		}
	}
	return count
}

func attributeOf(n *html.Node, name string) string {
	value, _ := lookUpAttribute(n, name)
	return value
}

func hasAttribute(n *html.Node, name string) bool {
	_, has := lookUpAttribute(n, name)
	return has
}

func lookUpAttribute(n *html.Node, name string) (string, bool) {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

// rawText is all the text under a node, seen or not.
func rawText(n *html.Node) string {
	var text strings.Builder
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return text.String()
}
