package format

import (
	"encoding/hex"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

var (
	// inlineMarkup finds, in this order: code, an escape, a comment or a tag, struck text, a footnote, a picture, a link's title, an entity.
	inlineMarkup = pattern.New("``(?s:.+?)``|`[^`]+`" + `|\\[<&~\[` + "`" + `]|<!--|</?[A-Za-z][\w-]*(?:\s[^<>]*)?/?>|<|~~[^~\s](?:[^~]|~[^~])*~~|\[\^[^\]\s]+\]|` +
		`!\[[^\]]*\](?:\([^()]*\)|\[[^\]]*\])|\]\([^()\s]*\s+(?:"[^"]*"|'[^']*')\s*\)|&#?\w+;|&`)
	code       = pattern.New("(?ms)^[ \t]*```.*?^[ \t]*```|`[^`\n]+`")
	tagName    = pattern.New(`^</?([\w-]+)`)
	closingTag = pattern.New(`</([A-Za-z][\w-]*)\s*>`)
	linkLabel  = pattern.New(`\[([^\[\]]+)\](:?)`)
	// openTag is a tag that needs no closing one, or one that may hide what follows.
	openTag = pattern.New(`(?i)^<(?:(?:br|hr|wbr|img|input|meta|link|col|source|p|li|tr|td|th)[\s/>]|.*\s(?:hidden|style=|class=))`)
)

// inline knows what a Markdown file has elsewhere.
type inline struct {
	// closed has the tags that are closed somewhere. Any other is text, as in List<String>.
	closed map[string]bool
	// used and defined have the labels of links and footnotes.
	used, defined map[string]bool
	// closesComment says that a comment which began here would end somewhere.
	closesComment bool
}

func newInline(text string) inline {
	in := inline{closed: map[string]bool{}, used: map[string]bool{}, defined: map[string]bool{}}
	var prose string
	if strings.Contains(text, "</") {
		prose = code().ReplaceAllString(text, "")
	}
	for _, tag := range closingTag().FindAllStringSubmatch(prose, maxElements) {
		in.closed[strings.ToLower(tag[1])] = true
	}
	for _, at := range linkLabel().FindAllStringSubmatchIndex(text, maxElements) {
		label := strings.ToLower(text[at[2]:at[3]])
		if before := strings.TrimRight(text[max(at[0]-4, 0):at[0]], " "); at[5] > at[4] && (before == "" || strings.HasSuffix(before, "\n")) {
			in.defined[label] = true
		} else {
			in.used[label] = true
		}
	}
	return in
}

func (in inline) isLinked(label string) bool {
	return in.used[strings.ToLower(label)] && in.defined[strings.ToLower(label)]
}

func noteID(label string) string { return "note-" + hex.EncodeToString([]byte(strings.ToLower(label))) }

// asText leaves > alone, so that a comment ends where it seems to.
func asText(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "&", "&amp;"), "<", "&lt;")
}

func (in inline) toHTML(text string) string {
	if !strings.ContainsAny(text, "<&~[") {
		return text
	}
	return inlineMarkup().ReplaceAllStringFunc(text, func(markup string) string {
		switch {
		case markup == "<!--" && in.closesComment, markup[0] == '&' && len(markup) > 1:
			return markup
		case tagName().MatchString(markup):
			if in.closed[strings.ToLower(tagName().FindStringSubmatch(markup)[1])] || openTag().MatchString(markup) {
				return markup
			}
		case markup[0] == '~' || markup[0] == '!':
			return ""
		case markup[0] == '[' && in.isLinked(strings.Trim(markup, "[]")):
			return `<a role="doc-noteref" href="#` + noteID(markup[2:len(markup)-1]) + `"></a>`
		case markup[0] == ']':
			return asText(strings.Fields(markup)[0]) + ")"
		}
		return asText(markup)
	})
}
