package endpoint

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
	"github.com/bridle/bridle/internal/model/preset"
)

// maxStops is the fewest stop sequences that the common servers allow.
const maxStops = 4

// Stops lists the protocol's stop sequences, then as many of the configured ones as fit.
func Stops(config model.Config, request model.Request) []string {
	if request.Format == nil {
		return config.Stop
	}
	stops := slices.Clone(request.Format.Stop)
	for _, stop := range config.Stop {
		if len(stops) < maxStops && !slices.Contains(stops, stop) {
			stops = append(stops, stop)
		}
	}
	return stops
}

// WithExtra lays the configured fields over a request's body. A null removes its field.
func WithExtra(body rawjson.Object, extra map[string]json.RawMessage) rawjson.Object {
	for _, key := range slices.Sorted(maps.Keys(extra)) {
		body.Set(key, extra[key])
	}
	return slices.DeleteFunc(body, func(m rawjson.Member) bool { return string(m.Value) == "null" })
}

// Parameters returns a tool's schema in the form that a server takes.
func Parameters(tool model.Tool, quirks preset.Quirks) json.RawMessage {
	if quirks.Has(preset.PlainSchemas) {
		return modeltext.PlainSchema(tool)
	}
	return modeltext.Schema(tool)
}
