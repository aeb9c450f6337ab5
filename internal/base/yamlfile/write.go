package yamlfile

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
)

const maxLineLength = 120

var (
	// plainWord matches a name, or the pin of an MCP tool.
	plainWord    = regexp.MustCompile(`^[A-Za-z_$][\w$./-]*$|^[0-9a-f]{32}-[0-9a-f]{32}$`)
	reservedWord = regexp.MustCompile(`(?i)^(true|false|null|yes|no|on|off|y|n)$`)
)

// Quote writes a key or a string. Invisible characters are escaped, so that whoever reads the file sees all of it.
func Quote(text string) string {
	if plainWord.MatchString(text) && !reservedWord.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

// Block writes a field on lines of its own. An object that fits on one line stays there.
func Block(name string, v exact.Value, indent int) string {
	key := strings.Repeat(" ", indent) + Quote(name) + ":"
	if line := key + " " + Flow(v); len(v.Fields) == 0 || len(line) <= maxLineLength {
		return line + "\n"
	}
	lines := []string{key + "\n"}
	for _, field := range v.Fields {
		lines = append(lines, Block(field.Name, field.Value, indent+2))
	}
	return strings.Join(lines, "")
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
