package importer

import (
	"errors"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

// source is YAML text, which is changed in place because writing it out again would lose its layout.
type source struct{ lines []string }

func setInYAML(text string, value exact.Value, path []string) (string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil || len(document.Content) == 0 {
		return "", errors.Join(err, errors.New("it is not a YAML document"))
	}
	s := source{strings.SplitAfter(strings.TrimSuffix(text, "\n")+"\n", "\n")}
	for object := document.Content[0]; object.Kind == yaml.MappingNode; path = path[1:] {
		key, old := fieldOf(object, path[0])
		nested, inFlow := with(exact.Value{}, value, path[1:]), object.Style&yaml.FlowStyle != 0
		switch {
		case key == nil && inFlow:
			return s.addInFlow(object, path[0], nested), nil
		case key == nil:
			return s.addInBlock(object, path[0], nested), nil
		case len(path) > 1 && (len(old.Content) > 0 || old.Kind == yaml.AliasNode):
			object = old
		case inFlow:
			start := s.offset(old)
			return s.splice(start, start+flowLength(s.text()[start:]), yamlfile.Flow(nested)), nil
		default:
			return s.replaceInBlock(key, old, nested), nil
		}
	}
	return "", errors.New("it is not written out")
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

func (s source) addInBlock(object *yaml.Node, name string, value exact.Value) string {
	lastKey := object.Content[len(object.Content)-2]
	at, entry := s.lineStart(s.lastLine(lastKey)), yamlfile.Block(name, value, lastKey.Column-1)
	if value.Has("mcp") {
		entry = "\n" + entry
	}
	return s.splice(at, at, entry)
}

func (s source) replaceInBlock(key, old *yaml.Node, value exact.Value) string {
	first, rest, _ := strings.Cut(yamlfile.Block(key.Value, value, key.Column-1), "\n")
	if comment := key.LineComment + old.LineComment; comment != "" {
		first += " " + comment
	}
	return s.splice(s.lineStart(key.Line-1), s.lineStart(s.lastLine(key)), first+"\n"+rest)
}

func (s source) addInFlow(object *yaml.Node, name string, value exact.Value) string {
	field := yamlfile.Quote(name) + ": " + yamlfile.Flow(value)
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
			depth--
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
