package event

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/exact"
)

const (
	maxPrincipalBytes = 16 << 10
	// maxIDBytes fits an index of PostgreSQL, whose refusal would fail every update that shared the commit.
	maxIDBytes = 1000
)

// Principal is on whose behalf a run acts. The zero Principal is nobody.
type Principal struct {
	ID string `json:"id,omitempty"`
	// Verified says that a door vouched for the ID.
	Verified   bool        `json:"verified"`
	Attributes exact.Value `json:"attributes,omitzero"`
}

// ParsePrincipal reads an id, or a JSON object with an id and attributes.
func ParsePrincipal(text string) (Principal, error) {
	if !utf8.ValidString(text) {
		return Principal{}, errors.New("the principal is not UTF-8 text")
	}
	if !strings.HasPrefix(strings.TrimSpace(text), "{") {
		return PrincipalOf(exact.NewString(text))
	}
	object, err := exact.Parse(text)
	if err != nil {
		return Principal{}, fmt.Errorf("the principal: %w", err)
	}
	return PrincipalOf(object)
}

// PrincipalOf takes an id, an object with an id and attributes, or nothing.
func PrincipalOf(v exact.Value) (Principal, error) {
	switch {
	case len(v.String()) > maxPrincipalBytes:
		return Principal{}, fmt.Errorf("the principal is larger than %d bytes; fetch the rest as a fact", maxPrincipalBytes)
	case len(v.Text) > maxIDBytes || len(v.Get("id").Text) > maxIDBytes:
		return Principal{}, fmt.Errorf("the principal's id is longer than %d bytes; give a shorter one, and the rest as attributes", maxIDBytes)
	case v.Kind == exact.Absent, v.Kind == exact.Null:
		return Principal{}, nil
	case v.Kind == exact.String:
		return Principal{ID: v.Text, Verified: v.Text != ""}, nil
	}
	id := v.Get("id")
	if id.Kind != exact.String || id.Text == "" {
		return Principal{}, errors.New(`the principal needs an id as text, like C001 or {"id": "C001", "tier": "gold"}`)
	}
	p := Principal{ID: id.Text, Verified: !v.Has("verified") || v.Get("verified").IsTrue()}
	if attributes := v.Without("id", "verified"); len(attributes.Fields) > 0 {
		p.Attributes = attributes
	}
	return p, nil
}

// Value is `principal` as expressions see it. Nobody has no id, so a rule that needs one fails and denies.
func (p Principal) Value() exact.Value {
	value := p.Attributes.With("verified", exact.NewBool(p.Verified))
	if p.ID == "" {
		return value
	}
	return value.With("id", exact.NewString(p.ID))
}
