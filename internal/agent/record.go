package agent

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
)

func withGuardsFile(file, guards exact.Value) exact.Value {
	for _, section := range guards.Fields {
		file = file.With(section.Name, exact.NewArray(slices.Concat(file.Get(section.Name).Items, section.Value.Items)...))
	}
	return file
}

// record keeps all that a decision can depend on. Comments and the model's settings are left out, and credentials hidden.
func (l *loader) record(file exact.Value) {
	hider := secret.NewEnv(nil)
	l.agent.HideCredentials(hider)
	hide := func(object exact.Value, keys ...string) exact.Value {
		for _, key := range keys {
			if object.Has(key) {
				object = object.With(key, object.Get(key).MapText(hider.Redact))
			}
		}
		return object
	}
	tools := exact.NewObject()
	for _, field := range file.Get("tools").Fields {
		t := l.agent.Tool(field.Name)
		if field.Value = withSupplied(t.MCP, field.Value); t.Function != "" && t.Parameters != nil {
			field.Value = field.Value.With("parameters", t.Parameters.Source) // The program may be gone by the replay.
		}
		tools.Fields = append(tools.Fields, exact.Field{Name: field.Name, Value: hide(field.Value, "http", "command", "env")})
	}
	file = mapEntries(mapEntries(file, "apis", withoutSecrets), "servers", withoutAuthSecrets)
	policy := hide(file, "documents", "databases", "apis", "servers").Without("model", "instructions_file").
		With("instructions", exact.NewString(l.agent.Instructions)).With("tools", tools)
	l.agent.Text = policy.String()
	l.agent.Digest = Digest(l.agent.Text)
}

// mapEntries changes each entry of a section of the file.
func mapEntries(file exact.Value, section string, change func(exact.Value) exact.Value) exact.Value {
	for _, entry := range file.Get(section).Fields {
		file = file.With(section, file.Get(section).With(entry.Name, change(entry.Value)))
	}
	return file
}

// Digest is the hex SHA-256 of a policy's text.
func Digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
