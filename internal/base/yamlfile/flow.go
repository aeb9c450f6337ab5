package yamlfile

import (
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
)

// Flow writes a value on one line of YAML, with each key and string as scalar spells it.
func Flow(v exact.Value, scalar func(string) string) string {
	var parts []string
	switch v.Kind {
	case exact.String:
		return scalar(v.Text)
	case exact.Array:
		for _, item := range v.Items {
			parts = append(parts, Flow(item, scalar))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case exact.Object:
		for _, field := range v.Fields {
			parts = append(parts, scalar(field.Name)+": "+Flow(field.Value, scalar))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return v.String()
	}
}
