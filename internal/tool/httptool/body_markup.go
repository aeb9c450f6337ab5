package httptool

import (
	"errors"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
)

// place is where a value stands in XML or HTML.
type place uint8

const (
	inText place = iota
	inAttribute
	inCDATA
	// inSyntax is a tag, a comment, a declaration or a script, where no escaping keeps a value as text.
	inSyntax
)

var (
	// closedMarkup matches text, and the markup in it that has ended.
	closedMarkup  = pattern.New(`^(?s:[^<]|<!--.*?-->|<!\[CDATA\[.*?\]\]>|<\?.*?\?>|<(?:[^!?<>]|!(?i:doctype))(?:[^>"']|"[^"]*"|'[^']*')*>)*`)
	openAttribute = pattern.New(`^<[^!?](?:[^>"']|"[^"]*"|'[^']*')*(?:"[^"]*|'[^']*)$`)
	scriptTag     = pattern.New(`(?i)<(/?)(?:script|style)\b`)

	startTag      = pattern.New(`<([^\s<>/!?]+)(?:\s[^<>]*)?>$`)
	attributeName = pattern.New(`\s+[^\s=<>"']+\s*=\s*(["'])$`)

	escapeElement = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "\r", "&#xD;").Replace
	// A parser would turn the white space into plain spaces.
	escapeAttribute = strings.NewReplacer(`"`, "&quot;", "'", "&#39;", "\n", "&#xA;", "\t", "&#x9;").Replace
	// Any ] or > could join with the text beside it to end the section.
	escapeCDATA = strings.NewReplacer("]", "]]]><![CDATA[", ">", "]]>&gt;<![CDATA[", "\r", "]]>&#xD;<![CDATA[").Replace
)

func placeAfter(markup string, isHTML bool) place {
	scripts := scriptTag().FindAllStringSubmatch(markup, -1)
	switch open := markup[len(closedMarkup().FindString(markup)):]; {
	case isHTML && len(scripts) > 0 && scripts[len(scripts)-1][1] == "":
		return inSyntax
	case open == "":
		return inText
	case strings.HasPrefix(open, "<![CDATA[") && !isHTML:
		return inCDATA
	case openAttribute().MatchString(open):
		return inAttribute
	}
	return inSyntax
}

func escapeMarkup(text string, at place) (string, error) {
	if strings.ContainsFunc(text, func(r rune) bool {
		return (r < ' ' && r != '\t' && r != '\n' && r != '\r') || r == 0xFFFE || r == 0xFFFF
	}) {
		return "", errors.New("a value holds a control character, which XML cannot carry")
	}
	switch at {
	case inText:
		return escapeElement(text), nil
	case inCDATA:
		return escapeCDATA(text), nil
	default:
		return escapeAttribute(escapeElement(text)), nil
	}
}

// cutMarkup removes the element or attribute whose whole content would stand between before and after.
func cutMarkup(before, after string) (_, _ string, isCut bool) {
	if strings.HasSuffix(before, "<![CDATA[") && strings.HasPrefix(after, "]]>") {
		before, after = strings.TrimSuffix(before, "<![CDATA["), strings.TrimPrefix(after, "]]>")
	}
	if tag := startTag().FindStringSubmatch(before); tag != nil {
		after, isCut = strings.CutPrefix(after, "</"+tag[1]+">")
		return strings.TrimSuffix(before, tag[0]), after, isCut
	}
	if attribute := attributeName().FindStringSubmatch(before); attribute != nil {
		after, isCut = strings.CutPrefix(after, attribute[1])
		return strings.TrimSuffix(before, attribute[0]), after, isCut
	}
	return "", "", false
}
