package tool

import (
	"encoding/json"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
)

// Complaint says why a backend's answer to a write looks like a failure, or is "". It quotes nothing of the answer,
// which may be an outsider's text.
func Complaint(call Call, answer exact.Value) string {
	if !call.Write {
		return ""
	}
	fields := answer.Fields
	if answer.Kind == exact.String {
		fields = leadingFields(answer.Text)
	}
	for _, field := range fields {
		switch name := strings.ToLower(field.Name); {
		case (name == "ok" || name == "success") && isFalse(field.Value):
			return "the answer says that `" + name + "` is false"
		case (name == "error" || name == "errors") && !isFalse(field.Value) && !isEmpty(field.Value):
			return "the answer's `" + name + "` is not empty"
		}
	}
	return ""
}

// isFalse knows the ways in which backends write it.
func isFalse(v exact.Value) bool { return strings.EqualFold(v.Text, "false") || v.Text == "0" }

func isEmpty(v exact.Value) bool {
	return strings.TrimSpace(v.Text) == "" && len(v.Items) == 0 && len(v.Fields) == 0
}

// leadingFields reads what it can of a JSON object that stayed text, because it was cut or repeats a key.
func leadingFields(text string) []exact.Field {
	decoder := json.NewDecoder(strings.NewReader(text))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil
	}
	var fields []exact.Field
	for {
		key, _ := decoder.Token()
		name, isKey := key.(string)
		if !isKey {
			return fields
		}
		var raw json.RawMessage
		broken := decoder.Decode(&raw)
		value, err := exact.Parse(string(raw))
		if err != nil {
			value = exact.NewString("…") // There is something, though it cannot be read.
		}
		fields = append(fields, exact.Field{Name: name, Value: value})
		if broken != nil {
			return fields
		}
	}
}
