// Package modeltext is what every client does alike: it puts tools' names and schemas in a form that servers take,
// and reads what models write.
package modeltext

import "strings"

const (
	thinkOpen  = "<think>"
	thinkClose = "</think>"
	fence      = "```"
)

// SplitThinking separates <think> blocks from the rest. A block may lack its opening tag, which chat
// templates often write for the model, or its closing one. Tags in quotes or code are left alone,
// so that no argument of a call is altered.
func SplitThinking(content string) (thinking, rest string) {
	if !strings.Contains(content, "think>") {
		return "", content
	}
	var (
		blocks  []string
		kept    strings.Builder
		quoting quoting
	)
	lastClose := strings.LastIndex(content, thinkClose)
	for i := 0; i < len(content); {
		tail := content[i:]
		switch {
		case quoting.open():
		case strings.HasPrefix(tail, thinkOpen) && (i < lastClose || !quoting.midLine):
			block, after, _ := strings.Cut(tail[len(thinkOpen):], thinkClose)
			blocks = append(blocks, block)
			i = len(content) - len(after)
			continue
		case strings.HasPrefix(tail, thinkClose):
			if len(blocks) == 0 {
				blocks = append(blocks, kept.String())
				kept.Reset()
			}
			i += len(thinkClose)
			continue
		}
		quoting.advance(tail)
		kept.WriteByte(content[i])
		i++
	}
	return Paragraphs(blocks...), kept.String()
}

// quoting follows whether a place in a text is inside a string, a code span or a fence.
type quoting struct {
	midLine, inString, escaped, inSpan, inFence bool
}

func (q *quoting) open() bool { return q.inString || q.inSpan || q.inFence }

// advance passes the first byte of tail.
func (q *quoting) advance(tail string) {
	if !q.midLine && strings.HasPrefix(tail, fence) {
		q.inFence = !q.inFence
	}
	switch c := tail[0]; {
	case c == '\n':
		*q = quoting{inFence: q.inFence}
		return
	case q.escaped:
		q.escaped = false
	case c == '\\':
		q.escaped = true
	case c == '"':
		q.inString = !q.inString
	case c == '`':
		q.inSpan = !q.inSpan
	case c == ' ' || c == '\t':
		return
	}
	q.midLine = true
}

// Paragraphs joins the texts that are not blank.
func Paragraphs(texts ...string) string {
	var kept []string
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n\n")
}
