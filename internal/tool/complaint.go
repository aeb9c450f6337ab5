package tool

import (
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

// objectStart is the beginning of a JSON object that has a field.
var objectStart = pattern.New(`\{\s*"`)

// Complaint says why a backend's answer to a write looks like a failure, or is "". It quotes nothing of the answer,
// which may be an outsider's text.
func Complaint(call Call, answer exact.Value) string {
	if !call.Write {
		return ""
	}
	if answer.Kind == exact.String {
		return complaintInText(answer.Text)
	}
	for _, item := range answer.Items {
		if complaint := Complaint(call, item); complaint != "" {
			return complaint
		}
	}
	return complaintInFields(answer.Fields)
}

func complaintInFields(fields []exact.Field) string {
	for _, field := range fields {
		switch name := strings.ToLower(field.Name); {
		case isVerdict(name) && isFalse(field.Value):
			return "the answer says that `" + name + "` is false"
		case (name == "error" || name == "errors") && !isFalse(field.Value) && !isEmpty(field.Value):
			return "the answer's `" + name + "` is not empty"
		}
	}
	return ""
}

// complaintInText reads each outermost JSON object in text, whatever log lines or words stand around it.
func complaintInText(text string) string {
	if strings.HasPrefix(strings.TrimSpace(text), "<") { // A page's scripts say nothing of the write.
		return ""
	}
	for at := objectStart().FindStringIndex(text); at != nil; at = objectStart().FindStringIndex(text) {
		fields, length, err := leadingFields(text[at[0]:])
		if complaint := complaintInFields(fields); complaint != "" {
			return complaint
		}
		isUnfinished := errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
		if isUnfinished && !slices.ContainsFunc(fields, saysSuccess) {
			return "the answer breaks off before it says how the write ended"
		}
		if isUnfinished {
			return ""
		}
		text = text[at[0]+length:]
	}
	return ""
}

func isVerdict(name string) bool {
	return strings.EqualFold(name, "ok") || strings.EqualFold(name, "success")
}

func saysSuccess(field exact.Field) bool { return isVerdict(field.Name) && field.Value.IsTrue() }

// isFalse knows the ways in which backends write it.
func isFalse(v exact.Value) bool { return strings.EqualFold(v.Text, "false") || v.Text == "0" }

func isEmpty(v exact.Value) bool {
	return strings.TrimSpace(v.Text) == "" && len(v.Items) == 0 && len(v.Fields) == 0
}

// leadingFields reads what it can of the JSON object that text begins with, which may be cut or repeat a key.
// It also says how much of the text it has read.
func leadingFields(text string) (fields []exact.Field, length int, err error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	_, err = decoder.Token()
	for err == nil {
		var key json.Token
		key, err = decoder.Token()
		name, isKey := key.(string)
		if !isKey {
			break
		}
		var raw json.RawMessage
		err = decoder.Decode(&raw)
		value, unreadable := exact.Parse(string(raw))
		if unreadable != nil {
			value = exact.NewString("…") // There is something, though it cannot be read.
		}
		fields = append(fields, exact.Field{Name: name, Value: value})
	}
	length = int(decoder.InputOffset())
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		length = max(length, int(syntax.Offset)-1)
	}
	return fields, min(length, len(text)), err
}
