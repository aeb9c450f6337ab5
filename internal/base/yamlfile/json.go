package yamlfile

import (
	"cmp"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bridle/bridle/internal/base/exact"
)

var jsonKinds = map[jsontext.Kind]exact.Kind{'n': exact.Null, 't': exact.Bool, 'f': exact.Bool, '0': exact.Number,
	'"': exact.String, '[': exact.Array, '{': exact.Object}

// jsonReader reads text that is known to be valid.
type jsonReader struct {
	decoder      *jsontext.Decoder
	text         string
	offset, line int
}

func (r *jsonReader) token() jsontext.Token {
	token, _ := r.decoder.ReadToken()
	end := int(r.decoder.InputOffset())
	r.line += strings.Count(r.text[r.offset:end], "\n")
	r.offset = end
	return token
}

func (r *jsonReader) fill(n *Node, depth int) {
	token := r.token()
	n.line = cmp.Or(n.line, r.line)
	if n.tooLarge(depth) {
		return
	}
	n.Kind = jsonKinds[token.Kind()]
	switch n.Kind {
	case exact.Array:
		for name := "an entry of " + n.Name; !n.file.overflowed && r.decoder.PeekKind() != ']'; {
			item := n.child(name, 0)
			r.fill(item, depth+1)
			n.children = append(n.children, item)
		}
		r.token()
	case exact.Object:
		for seen := map[string]*Node{}; !n.file.overflowed && r.decoder.PeekKind() != '}'; {
			name := r.token().String()
			field := n.child(name, r.line)
			r.fill(field, depth+1)
			n.addField(field, seen)
		}
		r.token()
	default:
		n.text = token.String()
	}
}
