package httptool

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
)

const (
	alphanumeric = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	// An embedded value keeps the bytes that mean nothing anywhere in a URL; literal text keeps its punctuation too.
	keptInValue   = alphanumeric + "-._~"
	keptInLiteral = keptInValue + "/?%!$&'()*+,;=:@[]"
)

var originPattern = pattern.New(`^(?i:https?)://[^/?#]+`)

// address is a URL whose scheme, host and port are fixed before any value is known.
type address struct {
	origin string
	// rest is the path and query, with its literal text escaped.
	rest expr.Template
}

// Errors here never quote the URL, which may hold a password.
func newAddress(template expr.Template, env *secret.Env) (address, error) {
	rest, err := template.MapLiterals(func(text string) (string, error) { return expandURL(text, env) })
	if err != nil {
		return address{}, err
	}
	var origin string
	if len(rest) > 0 {
		origin = originPattern().FindString(rest[0].Literal)
	}
	if origin == "" {
		return address{}, errors.New("it must begin with http:// or https:// and a host, which {{ }} cannot give; " +
			"write them out, or use ${NAME}")
	}
	rest[0].Literal = rest[0].Literal[len(origin):]
	if rest[0].Literal == "" && len(rest) > 1 {
		return address{}, errors.New("a {{ }} value could change the host or port; put a / before it")
	}
	parsed, err := url.Parse(origin)
	if err != nil || parsed.Hostname() == "" {
		return address{}, errors.New("its host or port is malformed; write it like https://shop.example:8443/orders")
	}
	if parsed.User != nil {
		env.Hide(secret.BasicToken(parsed.User), "(hidden)")
	}
	rest, err = rest.MapLiterals(escapeLiteral)
	return address{origin, rest}, err
}

// expandURL lets "${BASE}/orders" work whether or not BASE ends with a slash.
func expandURL(text string, env *secret.Env) (string, error) {
	var expanded string
	for _, piece := range strings.SplitAfter(text, "}") {
		if strings.HasPrefix(piece, "/") {
			expanded = strings.TrimSuffix(expanded, "/")
		}
		piece, err := env.Expand(piece)
		if err != nil {
			return "", err
		}
		expanded += piece
	}
	return expanded, nil
}

// escapeLiteral matters for safety: given one byte that it would have escaped, net/url encodes the whole path
// afresh, and a value's %2F becomes a slash.
func escapeLiteral(text string) (string, error) {
	if strings.Contains(text, "#") {
		return "", errors.New("nothing after a # is sent; remove it, or write %23")
	}
	if _, err := url.PathUnescape(text); err != nil {
		return "", errors.New("a % is not followed by two hexadecimal digits; write %25")
	}
	return escape(text, keptInLiteral), nil
}

func escape(text, kept string) string {
	var out []byte
	for _, b := range []byte(text) {
		if strings.IndexByte(kept, b) >= 0 {
			out = append(out, b)
		} else {
			out = fmt.Appendf(out, "%%%02X", b)
		}
	}
	return string(out)
}

// fill gives the URL for one call.
func (a address) fill(v values) (string, error) {
	var filled string
	var segmentsWithValues []int
	rest := slices.Clone(a.rest)
	for i, part := range rest {
		filled += part.Literal
		if part.Expr == nil {
			continue
		}
		if v.isOmitted(part.Expr) {
			var isCut bool
			filled, isCut = cutParameter(filled, rest[i+1:])
			if !isCut {
				return "", cannotOmit(part.Expr)
			}
			continue
		}
		value, err := part.Expr.Eval(v.Scope)
		if err != nil {
			return "", err
		}
		var style tool.Style
		if path := part.Expr.Path(); len(path) == 2 && path[0] == "args" {
			style = v.styles["url."+path[1]]
		}
		if isLeftOut(value) || (style == "" && !isScalar(value)) {
			return "", fmt.Errorf("%s is %s, which cannot be part of an address", part.Expr.Source, value.Kind)
		}
		text, err := inAddress(value, style, filled)
		if err != nil {
			return "", fmt.Errorf("%s: %w", part.Expr.Source, err)
		}
		if !strings.Contains(filled, "?") {
			segmentsWithValues = append(segmentsWithValues, strings.Count(filled, "/"))
		}
		filled += text
	}
	path, _, _ := strings.Cut(filled, "?")
	segments := strings.Split(path, "/")
	for _, i := range segmentsWithValues {
		if leavesItsPlace(segments[i]) {
			return "", errors.New(`a value in the address is empty, "." or "..", or has ".." between slashes`)
		}
	}
	return a.origin + filled, nil
}

// cutParameter removes the "name=" that filled ends with, and the & that follows in rest. It fails unless the value between
// them would be the whole of a query's parameter.
func cutParameter(filled string, rest expr.Template) (string, bool) {
	start := strings.LastIndexAny(filled, "?&") + 1
	name, value, isPair := strings.Cut(filled[start:], "=")
	if !strings.Contains(filled, "?") || name == "" || !isPair || value != "" {
		return "", false
	}
	if len(rest) == 0 {
		return filled[:start-1], true
	}
	var isWhole bool
	rest[0].Literal, isWhole = strings.CutPrefix(rest[0].Literal, "&")
	return filled[:start], isWhole
}

func isScalar(value exact.Value) bool {
	return value.Kind == exact.String || value.Kind == exact.Number || value.Kind == exact.Bool
}

// leavesItsPlace also looks between escaped slashes, because some servers decode a path before they resolve it.
func leavesItsPlace(segment string) bool {
	text, err := url.PathUnescape(segment)
	pieces := strings.FieldsFunc(text, func(r rune) bool { return r == '/' || r == '\\' })
	return err != nil || text == "" || text == "." || slices.Contains(pieces, "..")
}
