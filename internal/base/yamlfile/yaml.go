package yamlfile

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/bridle/bridle/internal/base/exact"
)

var yamlKinds = map[string]exact.Kind{"!!null": exact.Null, "!!bool": exact.Bool, "!!int": exact.Number, "!!float": exact.Number}

func (n *Node) parseYAML(text string) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for count := 0; ; count++ {
		var document yaml.Node
		if err := decoder.Decode(&document); err != nil {
			if !errors.Is(err, io.EOF) {
				n.failSyntax(err, text)
			}
			return
		}
		switch content := document.Content[0]; {
		case count == 0:
			n.fillYAML(content, 0)
		case content.ShortTag() != "!!null":
			n.child("", content.Line).Failf("a second document begins here; remove the --- line above it")
		}
	}
}

func (n *Node) failSyntax(err error, text string) {
	line, message := 1, err.Error()
	if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
		// A character that is not allowed comes with an offset and no line.
		line, message = cmp.Or(syntax.Mark.Line, 1+strings.Count(text[:min(syntax.Mark.Index, len(text))], "\n")), syntax.Message
	}
	remedy := "check the indentation, and put quotes round text that has \": \" in it or begins with a quote, {, [, ! or *"
	switch lines := strings.Split(text, "\n"); {
	case strings.Contains(message, "control characters"):
		remedy = "remove the invisible character"
	case strings.Contains(message, "escape"), strings.Contains(message, "hexadecimal"):
		remedy = "put single quotes round text that has a backslash"
	case line <= len(lines) && strings.HasPrefix(strings.TrimLeft(lines[line-1], " "), "\t"):
		remedy = "indent with spaces, not tabs"
	}
	n.child("", line).Failf("this is not YAML (%s); %s", message, remedy)
}

// refuseTag catches `when: !a && b` and `when: !!a`. Only !!str says something that is meant and cannot mislead.
func (n *Node) refuseTag(source *yaml.Node) bool {
	if n.file.isForeign && strings.HasPrefix(source.Tag, "!!") {
		return false
	}
	tagged := source.Tag == "!" || source.Style&yaml.TaggedStyle != 0 && source.Tag != "!!str"
	if tagged {
		n.Failf("%s begins with !, which YAML would drop as a tag; put quotes round the whole value", n.Name)
	}
	return tagged
}

func (n *Node) fillYAML(source *yaml.Node, depth int) {
	n.file.bytes += len(source.Value)
	if n.tooLarge(depth) || n.refuseTag(source) {
		return
	}
	switch source.Kind {
	case yaml.AliasNode:
		n.fillYAML(source.Alias, depth)
	case yaml.SequenceNode:
		n.Kind = exact.Array
		name := "an entry of " + n.Name
		for _, content := range source.Content {
			item := n.child(name, content.Line)
			item.fillYAML(content, depth+1)
			n.children = append(n.children, item)
		}
	case yaml.MappingNode:
		n.fillMapping(source, depth)
	default:
		n.Kind, n.text = yamlKinds[source.ShortTag()], source.Value
		if n.Kind == exact.Absent {
			n.Kind = exact.String
		}
	}
}

func (n *Node) fillMapping(source *yaml.Node, depth int) {
	n.Kind = exact.Object
	seen := map[string]*Node{}
	var merge *Node
	for i := 0; i+1 < len(source.Content); i += 2 {
		key := cmp.Or(source.Content[i].Alias, source.Content[i])
		field := n.child(key.Value, source.Content[i].Line)
		n.file.bytes += len(key.Value)
		field.refuseTag(key)
		if key.Kind != yaml.ScalarNode {
			field.Failf("%s begins with {{, which YAML reads as an object; put quotes round the whole value", n.Name)
			continue
		}
		field.fillYAML(source.Content[i+1], depth+1)
		switch {
		case key.ShortTag() != "!!merge":
			n.addField(field, seen)
		case merge != nil: // Readers of YAML disagree on which would win.
			field.Failf("the key << is repeated (see line %d); write one, as in `<<: [*first, *second]`", merge.line)
		default:
			merge = field
		}
	}
	for _, object := range merge.OneOrMore() {
		for _, field := range object.Fields() {
			if seen[field.Name] == nil {
				n.addField(field, seen)
			}
		}
	}
}
