package command

import (
	"strings"

	"github.com/bridle/bridle/internal/tool"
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

func (c *capture) reply() tool.Reply { return tool.Reply{Data: c.kept.String(), IsPart: c.isFull()} }
