package secret

import (
	"cmp"
	"encoding/base64"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

const (
	// minLength is the shortest value that is redacted. Hiding "1" or "us" would garble results and protect nothing.
	minLength = 6

	// placeholder begins what stands for a credential in a result. Receipts hold it, and replaying them depends on it.
	placeholder = "[redacted credential "
)

var percentEscape = pattern.New(`%[0-9A-F]{2}`)

// Redact puts the reference back wherever text holds a value from the environment, or a credential. It is for errors and logs.
func (e *Env) Redact(text string) string {
	e.mu.RLock()
	defer e.mu.RUnlock()
	if e.parent != nil { // Credentials go first, since one that another replacement has broken up would not be recognised.
		return e.parent.Redact(e.all.replace(e.parent.RedactCredentials(text)))
	}
	return e.all.replace(text)
}

// RedactCredentials is for results, in which any other value must stay true. IsRedacted recognises what it has changed.
func (e *Env) RedactCredentials(text string) string {
	e.mu.RLock()
	defer e.mu.RUnlock()
	if e.parent != nil {
		text = e.parent.RedactCredentials(text)
	}
	return e.credentials.replace(text)
}

// RedactValue applies redact to the keys, text and numbers in v. A number that it changes becomes text.
func RedactValue(v exact.Value, redact func(string) string) exact.Value {
	return v.MapText(redact).MapNumbers(func(number exact.Value) exact.Value {
		if hidden := redact(number.Text); hidden != number.Text {
			return exact.NewString(hidden)
		}
		return number
	})
}

// IsRedacted reports whether text holds the placeholder of a credential, and so is not what its source said.
func IsRedacted(text string) bool { return strings.Contains(text, placeholder) }

// HoldsRedacted reports whether IsRedacted is true of any key or text in v.
func HoldsRedacted(v exact.Value) bool {
	return IsRedacted(v.Text) || slices.ContainsFunc(v.Items, HoldsRedacted) ||
		slices.ContainsFunc(v.Fields, func(f exact.Field) bool { return IsRedacted(f.Name) || HoldsRedacted(f.Value) })
}

// replacements is a set of texts, and what to write for each.
type replacements struct {
	labels   map[string]string
	replacer *strings.Replacer
}

// add takes in the forms that each text has in a URL, JSON or base64 too. The first label of a text stays.
func (r *replacements) add(label string, texts ...string) {
	if r.labels == nil {
		r.labels = map[string]string{}
	}
	known := len(r.labels)
	for _, text := range texts {
		if len(text) < minLength {
			continue
		}
		for _, form := range forms(text) {
			r.labels[form] = cmp.Or(r.labels[form], label)
		}
	}
	if len(r.labels) != known {
		r.compile()
	}
}

func (r *replacements) remove(text string) {
	for _, form := range forms(text) {
		delete(r.labels, form)
	}
	r.compile()
}

func (r *replacements) compile() {
	// Longest first, or a value that begins another would leave the rest of that one showing.
	var pairs []string
	for _, form := range slices.SortedFunc(maps.Keys(r.labels), func(a, b string) int { return cmp.Compare(len(b), len(a)) }) {
		pairs = append(pairs, form, r.labels[form])
	}
	r.replacer = strings.NewReplacer(pairs...)
}

func (r *replacements) replace(text string) string {
	if r.replacer == nil {
		return text
	}
	return r.replacer.Replace(text)
}

// forms lists the ways in which text comes back. An error's body, or a result that was cut, is JSON that nobody decoded.
func forms(text string) []string {
	quoted := exact.NewString(text).String()
	escaped := quoted[1 : len(quoted)-1]
	inQuery := url.QueryEscape(text)
	return append(inBase64(text), text, inQuery, url.PathEscape(text), escaped, strings.ReplaceAll(escaped, "/", `\/`),
		strings.ReplaceAll(inQuery, "%2F", "/"), percentEscape().ReplaceAllStringFunc(inQuery, strings.ToLower), // as Python and .NET write a URL
		strings.ReplaceAll(escaped, "+", `\u002B`), strings.ReplaceAll(escaped, "=", `\u003d`)) // as .NET and Gson write base64
}

// inBase64 gives the characters that text alone decides, wherever it stands in something longer that is encoded.
func inBase64(text string) []string {
	var all []string
	for _, encoding := range []*base64.Encoding{base64.RawStdEncoding, base64.RawURLEncoding} {
		for before := range 3 {
			padded := strings.Repeat(" ", before) + text
			all = append(all, encoding.EncodeToString([]byte(padded))[(before*8+5)/6:len(padded)*8/6])
		}
	}
	return all
}
