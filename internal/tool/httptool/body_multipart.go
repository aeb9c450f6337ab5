package httptool

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/textproto"
	"strings"
	"unicode"

	"github.com/bridle/bridle/internal/base/exact"
)

var escapeQuotes = strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace

// encodeMultipart writes a part for each field, or for each item of one that is a list.
func (b *body) encodeMultipart(v values, object exact.Value, header http.Header) (string, error) {
	var out strings.Builder
	parts := multipart.NewWriter(&out)
	// No value can hold its own digest, and an idempotent write is sent again with the same bytes.
	if err := parts.SetBoundary(object.Digest()); err != nil {
		return "", err
	}
	fields, err := v.spread("body", object.Fields, b.names())
	if err != nil {
		return "", err
	}
	for _, field := range fields {
		value, err := styled(field.Value, field.style)
		if err != nil {
			return "", fmt.Errorf("%s: %w", field.Name, err)
		}
		for _, item := range itemsOf(value) {
			if err := writePart(parts, field.Name, item, b.isFile(field.Name)); err != nil {
				return "", err
			}
		}
	}
	header.Set("Content-Type", parts.FormDataContentType())
	err = parts.Close()
	return out.String(), err
}

// isFile goes by the agent file, so that no argument can turn a field into a file.
func (b *body) isFile(name string) bool {
	return b.tree != nil && b.tree.Source.Get(name).Has("filename") && b.tree.Source.Get(name).Has("content")
}

func writePart(parts *multipart.Writer, name string, value exact.Value, isFile bool) error {
	disposition, contentType := `form-data; name="`+escapeQuotes(name)+`"`, ""
	if isFile {
		disposition += `; filename="` + escapeQuotes(value.Get("filename").Text) + `"`
		contentType, value = cmp.Or(value.Get("type").Text, "text/plain; charset=utf-8"), value.Get("content")
	} else if value.Kind == exact.Object || value.Kind == exact.Array {
		contentType = "application/json"
	}
	if isLeftOut(value) {
		return nil
	}
	if strings.ContainsFunc(disposition+contentType, unicode.IsControl) {
		return errors.New("the name or type of a part would hold a line break or another control character")
	}
	header := textproto.MIMEHeader{"Content-Disposition": {disposition}}
	if contentType != "" {
		header.Set("Content-Type", contentType)
	}
	part, err := parts.CreatePart(header)
	if err != nil {
		return err
	}
	_, err = io.WriteString(part, value.Plain())
	return err
}
