package secret

import (
	"fmt"
	"os"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/texts"
)

var (
	// assignment is NAME=value, where the value may be quoted and a comment may follow.
	// The dotenv libraries expand $ inside values, which corrupts keys, and quote the file in their errors.
	assignment = pattern.New(`^(?:export\s+)?([A-Za-z_]\w*)\s*=(?:\s*(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^"'\s].*?)))??(?:\s+#.*)?$`)

	onlyKnownEscapes = pattern.New(`^(?:[^\\]|\\[nrt"$\\])*$`)
	windowsPath      = pattern.New(`^[A-Za-z]:\\[^\\]`)
	escapes          = strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t", `\"`, `"`, `\$`, `$`, `\\`, `\`)
)

// Environment returns a lookup of the process's variables, and then of those in a file, if path is not "".
func Environment(path string) (func(string) (string, bool), error) {
	if path == "" {
		return os.LookupEnv, nil
	}
	text, err := texts.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("--env-file: %w", err)
	}
	values := map[string]string{}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		match := assignment().FindStringSubmatch(line)
		if match == nil {
			return nil, fmt.Errorf("%s:%d: this is not NAME=value; write one variable a line, and close any quote", path, i+1)
		}
		values[match[1]] = unescape(match[2]) + match[3] + match[4]
	}
	return func(name string) (string, bool) {
		if value := os.Getenv(name); value != "" {
			return value, true
		}
		value, ok := values[name]
		return value, ok
	}, nil
}

// unescape reads what stood between double quotes. Backslashes that cannot be meant as escapes stay as they are.
func unescape(text string) string {
	if windowsPath().MatchString(text) || !onlyKnownEscapes().MatchString(text) {
		return text
	}
	return escapes.Replace(text)
}
