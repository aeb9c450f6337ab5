package httptool

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/secret"
)

// xmlEncoding finds the encoding that an XML document declares.
var xmlEncoding = pattern.New(`^<\?xml[^>]*\sencoding\s*=\s*["']([\w.:-]+)["']`)

// A piece is literal text, and the value that follows it: an expression's, the environment's, or none at the end.
type piece struct {
	literal string
	expr    *expr.Expr
	fromEnv string
}

// piecesOf is nil for a template that is one expression.
func piecesOf(template expr.Template, env *secret.Env) ([]piece, error) {
	if template == nil || (len(template) == 1 && template[0].Expr != nil) {
		return nil, nil
	}
	pieces := []piece{{}}
	for _, part := range template {
		if part.Expr != nil {
			pieces[len(pieces)-1].expr = part.Expr
			pieces = append(pieces, piece{})
			continue
		}
		for rest := part.Literal; rest != ""; {
			var literal, reference string
			literal, reference, rest = secret.CutReference(rest)
			value, err := env.Expand(reference)
			if err != nil {
				return nil, err
			}
			pieces[len(pieces)-1].literal += literal
			if value != "" {
				pieces[len(pieces)-1].fromEnv = value
				pieces = append(pieces, piece{})
			}
		}
	}
	return pieces, nil
}

// checkPlaces refuses a {{ }} where its value could not be kept from being read as syntax.
func checkPlaces(media string, pieces []piece) error {
	var before string
	for _, p := range pieces {
		before += p.literal
		switch format := formatOf(media); {
		case p.expr == nil, format == asPlain, format == asCSV:
		case format != asMarkup:
			return fmt.Errorf("bridle cannot escape a {{ }} inside text of the Content-Type %s; make the body one {{ }} and nothing else, or send JSON", media)
		case placeAfter(before, media == "text/html") == inSyntax:
			return fmt.Errorf("with the Content-Type %s, {{ %s }} must stand in an element's text or a quoted attribute", media, p.expr.Source)
		}
		before += "x"
	}
	return nil
}

// fillText writes the pieces, and escapes each value for its place.
func fillText(format format, pieces []piece, v values) (string, error) {
	pieces = slices.Clone(pieces)
	// written is the literal text so far, which alone decides a value's place.
	var out, written string
	for i := range pieces[:len(pieces)-1] {
		p, next := pieces[i], &pieces[i+1]
		value, err := p.value(v)
		if err != nil {
			return "", err
		}
		if value.IsZero() || (value.Kind == exact.Null && format == asMarkup) {
			before, after, isCut := cutPlace(format, out, p.literal, next.literal)
			if !isCut {
				return "", cannotOmit(p.expr)
			}
			out, written, next.literal = out+before, written+before, after
			continue
		}
		out, written = out+p.literal, written+p.literal
		text, err := escapeText(format, value.Plain(), written, next.literal, i+2 == len(pieces))
		if err != nil {
			return "", err
		}
		out, written = out+text, written+"x"
	}
	return out + pieces[len(pieces)-1].literal, nil
}

// value is Absent for an omitted argument.
func (p piece) value(v values) (exact.Value, error) {
	switch {
	case p.expr == nil:
		return exact.NewString(p.fromEnv), nil
	case v.isOmitted(p.expr):
		return exact.Value{}, nil
	}
	return p.expr.Eval(v.Scope)
}

// cutPlace takes what is left out with a value from the literal text around it: its element or attribute, or nothing for
// a whole field of CSV. It fails if the value is part of a longer text.
func cutPlace(format format, earlier, before, after string) (_, _ string, isCut bool) {
	switch format {
	case asMarkup:
		return cutMarkup(before, after)
	case asCSV:
		return before, after, isCSVField(strings.TrimSuffix(earlier+before, `"`), strings.TrimPrefix(after, `"`), true)
	default:
		return "", "", false
	}
}

func escapeText(format format, text, before, after string, isLast bool) (string, error) {
	switch format {
	case asMarkup:
		return escapeMarkup(text, placeAfter(before, false))
	case asCSV:
		return escapeCSV(text, before, after, isLast)
	default:
		return text, nil
	}
}

func isCSVField(before, after string, isLast bool) bool {
	begins := before == "" || strings.ContainsAny(before[len(before)-1:], ",;\t\n")
	ends := (after == "" && isLast) || (after != "" && strings.ContainsAny(after[:1], ",;\t\r\n"))
	return begins && ends
}

func escapeCSV(text, before, after string, isLast bool) (string, error) {
	doubled := strings.ReplaceAll(text, `"`, `""`)
	switch {
	case strings.Count(before, `"`)%2 == 1:
		return doubled, nil
	case !strings.ContainsAny(text, "\",;\t\r\n"):
		return text, nil
	case isCSVField(before, after, isLast):
		return `"` + doubled + `"`, nil
	}
	return "", errors.New("a value holds a separator or a quotation mark, and is part of a CSV field that is not quoted")
}

// encodeText writes text in the charset that the content type names, or else that XML declares.
func encodeText(text string, format format, charset string) (string, error) {
	if declared := xmlEncoding().FindStringSubmatch(text); declared != nil && format == asMarkup {
		charset = cmp.Or(charset, declared[1])
	}
	encoder, err := encoderFor(charset)
	if err != nil {
		return "", err
	}
	encoded, err := encoder.String(text)
	if err != nil {
		return "", fmt.Errorf("the body holds a character that the charset %s lacks", charset)
	}
	return encoded, nil
}

func encoderFor(charset string) (*encoding.Encoder, error) {
	if charset == "" || strings.EqualFold(charset, "utf8") {
		return encoding.Nop.NewEncoder(), nil
	}
	named, _ := ianaindex.IANA.Encoding(charset) // It is nil for one that is unknown or not supported.
	if named == nil {
		return nil, fmt.Errorf("the Content-Type's charset %q is not known; use utf-8", charset)
	}
	return named.NewEncoder(), nil
}
