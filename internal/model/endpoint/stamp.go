package endpoint

import (
	"bytes"
	"slices"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/preset"
)

// Stamp heads the state that a client stores with a reply.
type Stamp struct {
	Origin string `json:"origin"`
	// DropsEarlier says that the server refused the reasoning before this reply, as it may once the instructions have
	// been edited. Later requests leave that reasoning out, or each of them would be refused too.
	DropsEarlier bool `json:"drops_earlier,omitempty"`
}

// NewStamp returns the stamp of a reply to a request that was sent with quirks.
func NewStamp(e *Endpoint, quirks preset.Quirks) Stamp {
	return Stamp{Origin: e.origin, DropsEarlier: quirks.Has(preset.NoPastThinking)}
}

// ThinkingFrom returns the index of the first message whose reasoning may be sent back.
func ThinkingFrom(history []model.Message, e *Endpoint, quirks preset.Quirks) int {
	if quirks.Has(preset.NoPastThinking) {
		return len(history)
	}
	for i, m := range slices.Backward(history) {
		// Decoding all stored state at each step would cost more than the rest of the request.
		if e.stamped(m) && bytes.Contains(m.Reply.Replay, []byte(`"drops_earlier":true`)) {
			return i
		}
	}
	return 0
}

// HoldsState reports whether a history has anything that goes back to this endpoint alone.
func HoldsState(history []model.Message, e *Endpoint) bool {
	return slices.ContainsFunc(history, e.stamped)
}

func (e *Endpoint) stamped(m model.Message) bool {
	return m.Reply != nil && bytes.Contains(m.Reply.Replay, []byte(e.origin))
}
