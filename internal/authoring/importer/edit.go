package importer

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

var errNotWrittenOut = errors.New("it is not written out")

// source is YAML text, which is changed in place because writing it out again would lose its layout.
type source struct {
	lines []string
	root  *yaml.Node
}

func parseSource(text string) (source, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		return source{}, errors.Join(err, errors.New("it is not a YAML document"))
	}
	return source{strings.SplitAfter(strings.TrimSuffix(text, "\n")+"\n", "\n"), document.Content[0]}, nil
}

// set makes the text agree with the wanted document under a path.
func (s source) set(wanted exact.Value, path []string) (string, error) {
	for object := s.root; object.Kind == yaml.MappingNode; path = path[1:] {
		key, old := fieldOf(object, path[0])
		value := wanted.Get(path[0])
		switch {
		case key == nil && value.IsZero():
			return "", errNotWrittenOut
		case key == nil:
			return s.addTo(object, exact.Field{Name: path[0], Value: value}), nil
		case len(path) > 1 && (len(old.Content) > 0 || old.Kind == yaml.AliasNode):
			object, wanted = old, value
		case isFlow(object) && value.IsZero():
			return s.replaceInFlow(object, wanted), nil
		case isFlow(object):
			return s.replaceInFlow(old, value), nil
		case value.IsZero():
			return s.splice(s.lineStart(key.Line-1), s.lineStart(s.lastLine(key)), ""), nil
		default:
			return s.replaceInBlock(key, old, value), nil
		}
	}
	return "", errNotWrittenOut
}

// add puts fields in an object that has some.
func (s source) add(fields []exact.Field, path []string) (string, error) {
	object := s.root
	for _, name := range path {
		if _, object = fieldOf(object, name); object == nil || object.Kind != yaml.MappingNode {
			return "", errNotWrittenOut
		}
	}
	return s.addTo(object, fields...), nil
}

func isFlow(n *yaml.Node) bool { return n.Style&yaml.FlowStyle != 0 }

func (s source) addTo(object *yaml.Node, fields ...exact.Field) string {
	if isFlow(object) {
		return s.addInFlow(object, fields)
	}
	return s.addInBlock(object, fields)
}

func (s source) replaceInFlow(old *yaml.Node, value exact.Value) string {
	start := s.offset(old)
	return s.splice(start, start+flowLength(s.text()[start:]), yamlfile.Flow(value))
}

func fieldOf(object *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; i+1 < len(object.Content); i += 2 {
		if object.Content[i].Value == name {
			return object.Content[i], object.Content[i+1]
		}
	}
	return nil, nil
}

func (s source) text() string { return strings.Join(s.lines, "") }

func (s source) splice(start, end int, replacement string) string {
	return s.text()[:start] + replacement + s.text()[end:]
}

// lineStart is the offset of the line after so many.
func (s source) lineStart(before int) int {
	return len(strings.Join(s.lines[:min(before, len(s.lines))], ""))
}

func (s source) offset(n *yaml.Node) int {
	line := []rune(s.lines[min(n.Line, len(s.lines))-1])
	return s.lineStart(n.Line-1) + len(string(line[:min(n.Column-1, len(line))]))
}

// lastLine is the number of the line on which a block's field ends. A comment that is set in below it belongs to it.
func (s source) lastLine(key *yaml.Node) int {
	last := key.Line
	for i := key.Line; i < len(s.lines); i++ {
		content := strings.TrimLeft(s.lines[i], " ")
		switch indent := len(s.lines[i]) - len(content); {
		case strings.TrimSpace(content) == "":
		case indent >= key.Column, indent == key.Column-1 && (strings.HasPrefix(content, "- ") || content[0] == '}' || content[0] == ']'):
			last = i + 1
		case content[0] != '#':
			return last
		}
	}
	return last
}

func (s source) addInBlock(object *yaml.Node, fields []exact.Field) string {
	lastKey := object.Content[len(object.Content)-2]
	var entries strings.Builder
	for _, field := range fields {
		if field.Value.Has("tier") || object == s.root { // A tool or a section stands apart.
			entries.WriteString("\n")
		}
		entries.WriteString(yamlfile.Block(field.Name, field.Value, lastKey.Column-1))
	}
	at := s.lineStart(s.lastLine(lastKey))
	return s.splice(at, at, entries.String())
}

func (s source) replaceInBlock(key, old *yaml.Node, value exact.Value) string {
	first, rest, _ := strings.Cut(yamlfile.Block(key.Value, value, key.Column-1), "\n")
	if comment := key.LineComment + old.LineComment; comment != "" {
		first += " " + comment
	}
	return s.splice(s.lineStart(key.Line-1), s.lineStart(s.lastLine(key)), first+"\n"+rest)
}

func (s source) addInFlow(object *yaml.Node, fields []exact.Field) string {
	field := yamlfile.Flow(exact.NewObject(fields...))
	field = field[1 : len(field)-1]
	if len(object.Content) == 0 {
		at := s.offset(object) + 1
		return s.splice(at, at, field)
	}
	at := s.offset(object.Content[len(object.Content)-1])
	at += flowLength(s.text()[at:])
	return s.splice(at, at, ", "+field)
}

// flowLength is the length of the value that begins text, inside { } or [ ].
func flowLength(text string) int {
	depth, end, begins := 0, 0, true
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == ' ' || c == '\t' || c == '\n':
			continue
		case c == '#' && i > end:
			i += strings.IndexByte(text[i:]+"\n", '\n')
			continue
		case depth == 0 && (c == ',' || c == '}' || c == ']'):
			return end
		case begins && (c == '"' || c == '\''):
			i += quotedLength(text[i:]) - 1
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
		end, begins = i+1, strings.IndexByte("{[,:", text[i]) >= 0
	}
	return end
}

func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		switch {
		case text[0] == '"' && text[i] == '\\', text[0] == '\'' && strings.HasPrefix(text[i:], "''"):
			i++
		case text[i] == text[0]:
			return i + 1
		}
	}
	return len(text)
}
