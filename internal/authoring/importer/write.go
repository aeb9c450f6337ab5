package importer

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

const width = 120

var (
	word     = regexp.MustCompile(`^[A-Za-z_$][\w$./-]*$|^[0-9a-f]{32}-[0-9a-f]{32}$`)
	reserved = regexp.MustCompile(`(?i)^(true|false|null|yes|no|on|off|y|n)$`)
)

// scalar spells out invisible characters, so that whoever reads the file sees all that the model will.
func scalar(text string) string {
	if word.MatchString(text) && !reserved.MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

func flow(v exact.Value) string { return yamlfile.Flow(v, scalar) }

// block is a field on lines of its own. An object that fits on one line stays there.
func block(name string, v exact.Value, indent int) string {
	text := strings.Repeat(" ", indent) + scalar(name) + ":"
	if line := text + " " + flow(v); len(v.Fields) == 0 || len(line) <= width {
		return line + "\n"
	}
	lines := []string{text + "\n"}
	for _, field := range v.Fields {
		lines = append(lines, block(field.Name, field.Value, indent+2))
	}
	return strings.Join(lines, "")
}
