package yamlfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/texts"
)

const maxProblems = 20

type problem struct {
	line    int
	message string
}

// Error lists the mistakes in a file, one a line, as file:line: cause; remedy.
type Error struct{ lines []string }

func (e *Error) Error() string { return strings.Join(e.lines, "\n") }

// Err returns the mistakes noted so far in the node's file.
func (n *Node) Err() error {
	if len(n.file.problems) == 0 {
		return nil
	}
	slices.SortStableFunc(n.file.problems, func(a, b problem) int { return cmp.Compare(a.line, b.line) })
	var lines []string
	for i, p := range n.file.problems {
		if i == maxProblems {
			lines = append(lines, fmt.Sprintf("and %d more", len(n.file.problems)-i))
			break
		}
		lines = append(lines, fmt.Sprintf("%s:%d: %s", n.file.path, p.line, texts.SafeBlock(p.message)))
	}
	return &Error{lines}
}

// Place is "file:line", or "" for a value that was left out.
func (n *Node) Place() string {
	if n == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", n.file.path, n.line)
}

// Failf notes a mistake at the node. What was left out has been reported by Require.
func (n *Node) Failf(format string, args ...any) {
	if n == nil {
		return
	}
	if p := (problem{n.line, fmt.Sprintf(format, args...)}); !n.file.noted[p] {
		n.file.noted[p] = true
		n.file.problems = append(n.file.problems, p)
	}
}

// Check notes err, if there is one, and reports whether all was well.
func (n *Node) Check(err error) bool {
	if err != nil && n != nil {
		n.Failf("%s: %v", n.Name, err)
	}
	return err == nil
}
