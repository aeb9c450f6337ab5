package yamlfile

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

const maxLineLength = 120

var (
	// plainWord matches a name, or the pin of an MCP tool.
	plainWord    = pattern.New(`^[A-Za-z_$][\w$./-]*$|^[0-9a-f]{32}-[0-9a-f]{32}$`)
	reservedWord = pattern.New(`(?i)^(true|false|null|yes|no|on|off|y|n)$`)
)

// Quote writes a key or a string. Invisible characters are escaped, so that whoever reads the file sees all of it.
func Quote(text string) string {
	if plainWord().MatchString(text) && !reservedWord().MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

// Block writes a field on lines of its own. An object that fits on one line stays there, unless it is a section of entries.
func Block(name string, v exact.Value, indent int) string {
	key := strings.Repeat(" ", indent) + Quote(name) + ":"
	isObject := func(v exact.Value) bool { return len(v.Fields) > 0 }
	isSection := indent == 0 && !slices.ContainsFunc(v.Fields, func(f exact.Field) bool { return !isObject(f.Value) })
	switch line := key + " " + Flow(v); {
	case isObject(v) && (isSection || len(line) > maxLineLength):
		return key + "\n" + blockFields(v, indent+2)
	case len(line) <= maxLineLength || !slices.ContainsFunc(v.Items, isObject):
		return line + "\n"
	}
	lines, dash := []string{key + "\n"}, strings.Repeat(" ", indent+2)+"- "
	for _, item := range v.Items {
		line := dash + Flow(item) + "\n"
		if isObject(item) && len(line) > maxLineLength {
			line = dash + blockFields(item, len(dash))[len(dash):]
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "")
}

func blockFields(object exact.Value, indent int) string {
	var out strings.Builder
	for _, field := range object.Fields {
		out.WriteString(Block(field.Name, field.Value, indent))
	}
	return out.String()
}

// Flow writes a value on one line.
func Flow(v exact.Value) string {
	var parts []string
	switch v.Kind {
	case exact.String:
		return Quote(v.Text)
	case exact.Array:
		for _, item := range v.Items {
			parts = append(parts, Flow(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case exact.Object:
		for _, field := range v.Fields {
			parts = append(parts, Quote(field.Name)+": "+Flow(field.Value))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return v.String()
	}
}
