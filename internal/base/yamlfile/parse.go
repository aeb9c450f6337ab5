package yamlfile

import (
	"fmt"
	"os"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/texts"
)

// These bound what aliases can multiply a small file into.
const (
	maxNodes = 500_000
	maxBytes = 2 * texts.MaxBytes
	// foreignScale is how many times larger a foreign document may be.
	foreignScale = 8
)

// Read parses the file at path.
func Read(path string) (*Node, error) {
	text, err := texts.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, text)
}

// Parse reads one YAML or JSON document. The path is for messages.
func Parse(path, text string) (*Node, error) {
	return parse(&file{path: path}, text)
}

// ReadForeign reads a document that was not written for bridle, such as an OpenAPI spec. It may be larger, and carry
// YAML's own tags. A number that JSON cannot hold, such as 0123, is taken as text.
func ReadForeign(path string) (exact.Value, error) {
	source, err := os.Open(path)
	if err != nil {
		return exact.Value{}, err
	}
	defer source.Close()
	text, err := texts.Decode(source, foreignScale*texts.MaxBytes)
	if err != nil {
		return exact.Value{}, fmt.Errorf("cannot read %s: %w", path, err)
	}
	root, _ := parse(&file{path: path, isForeign: true}, text) // Err gives those mistakes too.
	value := root.Value()
	return value, root.Err()
}

func parse(f *file, text string) (*Node, error) {
	f.noted = map[problem]bool{}
	root := &Node{Name: "the file", Kind: exact.Null, line: 1, file: f}
	// JSON has its own reader because YAML's refuses the escapes in which many programs write an emoji.
	if lenient := jsontext.AllowDuplicateNames(true); jsontext.Value(text).IsValid(lenient) {
		reader := jsonReader{decoder: jsontext.NewDecoder(strings.NewReader(text), lenient), text: text, line: 1}
		reader.fill(root, 0)
	} else {
		root.parseYAML(text)
	}
	return root, root.Err()
}

func (n *Node) child(name string, line int) *Node {
	n.file.nodes++
	return &Node{Name: name, Kind: exact.Null, line: line, file: n.file}
}

func (n *Node) tooLarge(depth int) bool {
	nodes, bytes := maxNodes, maxBytes
	if n.file.isForeign {
		nodes, bytes = foreignScale*nodes, foreignScale*bytes
	}
	switch f := n.file; {
	case f.overflowed:
	case depth > exact.MaxDepth:
		n.Failf("the file is nested more than %d deep, or an alias is inside its own anchor; simplify it", exact.MaxDepth)
	case f.nodes > nodes || f.bytes > bytes:
		n.Failf("with any aliases written out, the file has more than %d values or %d bytes; simplify it", nodes, bytes)
	default:
		return false
	}
	n.file.overflowed = true
	return true
}

func (n *Node) addField(field *Node, seen map[string]*Node) {
	if first := seen[field.Name]; first != nil {
		field.Failf("the key %q is repeated (see line %d); keep one", field.Name, first.line)
		return
	}
	seen[field.Name] = field
	n.children = append(n.children, field)
}
