package command

import (
	"io"
	"strings"

	"github.com/bridle/bridle/internal/base/texts"
)

// capture keeps the beginning of a stream. It takes the rest too, so that the program never blocks on its pipe.
type capture struct {
	limit    int
	whenFull func()
	kept     strings.Builder
}

func (c *capture) Write(data []byte) (int, error) {
	c.kept.Write(data[:min(len(data), c.limit-c.kept.Len())])
	if c.isFull() && c.whenFull != nil {
		c.whenFull()
	}
	return len(data), nil
}

func (c *capture) isFull() bool { return c.kept.Len() == c.limit }

// text is what was kept, as UTF-8 and without its last line ending. If some was lost it stays as long as it was,
// which is what marks it as cut.
func (c *capture) text() string {
	if c.isFull() {
		return c.kept.String()
	}
	decoded, _ := io.ReadAll(texts.NewReader(strings.NewReader(c.kept.String()))) // Reading a string cannot fail.
	return strings.TrimSuffix(strings.TrimSuffix(string(decoded), "\n"), "\r")
}
