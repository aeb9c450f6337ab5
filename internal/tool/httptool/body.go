package httptool

import (
	"cmp"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
)

// format is a way of writing a body.
type format uint8

const (
	asJSON format = iota
	asJSONLines
	asForm
	asMultipart
	asPlain
	asMarkup
	asCSV
	// asUnknown is text in which bridle cannot escape a value.
	asUnknown
)

func formatOf(media string) format {
	kind, subtype, _ := strings.Cut(media, "/")
	switch {
	case strings.Contains(subtype, "ndjson"), strings.Contains(subtype, "jsonl"):
		return asJSONLines
	case strings.Contains(subtype, "json"):
		return asJSON
	case subtype == "x-www-form-urlencoded":
		return asForm
	case kind == "multipart":
		return asMultipart
	case subtype == "plain", subtype == "markdown":
		return asPlain
	case subtype == "xml", subtype == "html", strings.HasSuffix(subtype, "+xml"):
		return asMarkup
	case subtype == "csv":
		return asCSV
	}
	return asUnknown
}

// body is what a request carries.
type body struct {
	// tree is nil where the final arguments are sent.
	tree *expr.Tree
	// text is the tree once more, if the file gives text with anything around its {{ }}.
	text []piece
}

// newBody is nil for a request that has none.
func newBody(spec tool.HTTP, env *secret.Env) (*body, error) {
	if spec.Body == nil {
		if slices.Contains([]string{http.MethodPost, http.MethodPut, http.MethodPatch}, spec.Method) {
			return &body{}, nil
		}
		return nil, nil
	}
	if spec.Body.Source.Kind == exact.Null {
		return nil, nil
	}
	tree, err := spec.Body.MapLiterals(env.Expand)
	if err != nil {
		return nil, err
	}
	text, err := piecesOf(spec.Body.Template(), env)
	return &body{tree, text}, err
}

// check refuses a body that no call could send as that content type.
func (b *body) check(contentType string) error {
	media, parameters, err := mime.ParseMediaType(contentType)
	if err != nil {
		return errors.New("the Content-Type is malformed; write it like text/plain; charset=utf-8")
	}
	kind := exact.Object
	if b.tree != nil {
		kind = b.tree.Source.Kind
	}
	isValue := kind == exact.String && b.text == nil // Its kind is known only in a call.
	switch format := formatOf(media); {
	case format == asMultipart && media != "multipart/form-data":
		return fmt.Errorf("the Content-Type %s cannot be sent; use multipart/form-data", media)
	case format == asForm, format == asMultipart:
		if kind != exact.Object && !isValue {
			return fmt.Errorf("with the Content-Type %s, write the body as an object of fields", media)
		}
		return nil
	case format == asJSON, format == asJSONLines && kind != exact.String:
		return nil
	case kind == exact.Object, kind == exact.Array:
		return fmt.Errorf("with the Content-Type %s, write the body as text, with {{ }} for its values", media)
	}
	if _, err := encoderFor(parameters["charset"]); err != nil {
		return err
	}
	return checkPlaces(media, b.text)
}

// encode gives the body for one call, and sets its type in header.
func (b *body) encode(v values, header http.Header) (string, error) {
	contentType := cmp.Or(header.Get("Content-Type"), "application/json")
	if err := b.check(contentType); err != nil {
		return "", err
	}
	header.Set("Content-Type", contentType)
	media, parameters, _ := mime.ParseMediaType(contentType)
	format := formatOf(media)
	if b.text != nil && format != asJSON {
		text, err := fillText(format, b.text, v)
		if err != nil {
			return "", err
		}
		return encodeText(text, format, parameters["charset"])
	}
	value, err := b.value(v)
	switch {
	case err != nil || value.IsZero():
		return "", err
	case format == asJSON:
		return value.String(), nil
	case (format == asForm || format == asMultipart) && value.Kind != exact.Object:
		return "", fmt.Errorf("the body of a form must be an object, and is %s", value.Kind)
	case format == asForm:
		return v.encodeForm("body", value.Fields, b.names())
	case format == asMultipart:
		return b.encodeMultipart(v, value, header)
	case format == asJSONLines && value.Kind != exact.String:
		return encodeLines(value), nil
	case format != asPlain && value.Kind != exact.String:
		return "", fmt.Errorf("with the Content-Type %s the body must be text, and is %s", media, value.Kind)
	}
	return encodeText(value.Plain(), format, parameters["charset"])
}

func (b *body) value(v values) (exact.Value, error) {
	if b.tree == nil {
		return v.Args, nil
	}
	return v.eval(b.tree)
}

// names lists the fields that the file gives.
func (b *body) names() []string {
	if b.tree == nil {
		return nil
	}
	return b.tree.Source.Names()
}

func encodeLines(value exact.Value) string {
	var out strings.Builder
	for _, item := range itemsOf(value) {
		out.WriteString(item.String() + "\n")
	}
	return out.String()
}

// itemsOf gives the items of a list, or else the value alone, less any null.
func itemsOf(value exact.Value) []exact.Value {
	items := []exact.Value{value}
	if value.Kind == exact.Array {
		items = slices.Clone(value.Items)
	}
	return slices.DeleteFunc(items, isLeftOut)
}
