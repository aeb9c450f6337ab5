package modeltext

import (
	"crypto/sha256"
	"encoding/base32"
	"strings"

	"github.com/bridle/bridle/internal/model"
)

const (
	maxNameLength = 64
	idLength      = 9
)

// ToolNames translates between tools' own names and their names on the wire.
type ToolNames struct {
	wire, own map[string]string
}

// NewToolNames keeps every acceptable name, and gives each other tool one that no tool has.
func NewToolNames(tools []model.Tool) ToolNames {
	m := ToolNames{wire: map[string]string{}, own: make(map[string]string, len(tools))}
	for _, tool := range tools {
		if plainName(tool.Name) {
			m.own[tool.Name] = tool.Name
		}
	}
	for _, tool := range tools {
		if plainName(tool.Name) {
			continue
		}
		name := alias(tool.Name)
		for m.Offers(name) {
			name = alias(name)
		}
		m.wire[tool.Name], m.own[name] = name, tool.Name
	}
	return m
}

// Wire returns the name to send. It also serves names that are not offered, which a history may hold.
func (m ToolNames) Wire(own string) string {
	if plainName(own) {
		return own
	}
	if name, ok := m.wire[own]; ok {
		return name
	}
	return alias(own)
}

// Own returns the tool that a model means. An unknown name is returned as it is, for the gate to refuse.
func (m ToolNames) Own(wire string) string {
	if name, ok := m.own[wire]; ok {
		return name
	}
	return wire
}

// Offers reports whether a tool goes by this name on the wire.
func (m ToolNames) Offers(wire string) bool {
	_, ok := m.own[wire]
	return ok
}

// Begins reports whether some tool's name on the wire begins with prefix.
func (m ToolNames) Begins(prefix string) bool {
	for name := range m.own {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// plainName reports whether every server accepts name: up to 64 letters, digits, _ and -, starting with a letter or _.
func plainName(name string) bool {
	return name != "" && len(name) <= maxNameLength && (isLetter(rune(name[0])) || name[0] == '_') &&
		!strings.ContainsFunc(name, func(r rune) bool { return !isAlphanumeric(r) && r != '_' && r != '-' })
}

// PlainID replaces a call id of another provider that a server may refuse, such as "functions.lookup:0".
func PlainID(id string) string {
	if plainName(id) {
		return id
	}
	return ShortID(id)
}

// ShortID returns id if it is nine letters and digits, and otherwise nine that stand for it.
func ShortID(id string) string {
	if len(id) == idLength && !strings.ContainsFunc(id, func(r rune) bool { return !isAlphanumeric(r) }) {
		return id
	}
	return digest(id)
}

func alias(name string) string {
	readable := strings.Map(func(r rune) rune {
		if isAlphanumeric(r) {
			return r
		}
		return '_'
	}, name)
	if readable == "" || !isLetter(rune(readable[0])) {
		readable = "_" + readable
	}
	return readable[:min(len(readable), maxNameLength-idLength-1)] + "_" + digest(name)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:10])[:idLength])
}

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

func isAlphanumeric(r rune) bool { return isLetter(r) || '0' <= r && r <= '9' }
