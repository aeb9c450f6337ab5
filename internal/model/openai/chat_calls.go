package openai

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/rawjson"
	"github.com/bridle/bridle/internal/model/modeltext"
)

// fragment is a piece of a call, or a whole one.
type fragment struct {
	Index        rawjson.Loose    `json:"index"`
	ID           rawjson.Loose    `json:"id"`
	Function     functionFragment `json:"function"`
	ExtraContent json.RawMessage  `json:"extra_content"`
}

type functionFragment struct {
	Name      rawjson.Loose `json:"name"`
	Arguments rawjson.Loose `json:"arguments"`
}

// piece is a fragment with its blanks made empty.
type piece struct{ index, id, name, arguments string }

type draftCall struct {
	index, id, name string
	arguments       []byte
	extra           json.RawMessage
	// tentative marks a call begun by a fragment that may only have repeated a name or changed an id.
	// It counts once it has arguments, or a name of its own.
	tentative bool
}

// assembler sorts fragments into calls. Servers disagree on what index, id and name mean, so it weighs all three.
type assembler struct {
	names modeltext.ToolNames
	calls []*draftCall
}

// maxCalls bounds the work of matching fragments to calls.
const maxCalls = 4096

func (a *assembler) add(f fragment, whole bool) {
	p := piece{f.Index.Trimmed(), f.ID.Trimmed(), f.Function.Name.Trimmed(), string(f.Function.Arguments)}
	var call *draftCall
	if !whole {
		call = a.nearest(p.index, p.id)
	}
	if call == nil || a.begins(call, p) {
		echo := call != nil && p.id == "" && p.index == call.index && p.name == call.name
		call = &draftCall{index: p.index, tentative: echo || p.name == ""}
		a.calls = append(a.calls, call)
	} else if p.name != "" && call.name == "" {
		call.tentative = false
	}
	call.id = cmp.Or(call.id, p.id)
	call.name = a.joinName(call.name, p.name)
	// Some servers end by sending the whole call again.
	if resent := p.name != "" && p.arguments == string(call.arguments) && call.closed(); !resent {
		call.arguments = append(call.arguments, p.arguments...)
	}
	if !blank(f.ExtraContent) {
		call.extra = f.ExtraContent
	}
}

// nearest returns the latest of the calls that have most in common with a fragment.
func (a *assembler) nearest(index, id string) *draftCall {
	var best *draftCall
	bestScore := -1
	for _, call := range slices.Backward(a.calls) {
		score := 0
		if index != "" && index == call.index {
			score += 2
		}
		if id != "" && id == call.id {
			score += 3
		} else if id != "" && call.id == "" && score > 0 {
			score += 2
		}
		if score > bestScore {
			best, bestScore = call, score
		}
	}
	return best
}

// begins reports whether a piece starts a new call and does not continue the nearest one.
func (a *assembler) begins(call *draftCall, p piece) bool {
	newIndex := p.index != "" && call.index != "" && p.index != call.index
	newID := p.id != "" && p.id != call.id
	opens := strings.HasPrefix(strings.TrimSpace(p.arguments), "{")
	switch {
	case p.name == "" && newIndex:
		return newID || call.closed()
	case p.name == "":
		return newID && call.id != "" && call.closed()
	case newIndex:
		return p.id == "" || newID || p.name != call.name || p.arguments == "" || opens
	case call.name == "":
		return false
	case newID:
		return call.id != "" || p.name != call.name || call.closed()
	case p.name != call.name:
		return call.closed() || a.names.Offers(call.name) && a.names.Offers(p.name) && !a.names.Offers(call.name+p.name)
	case call.id == "":
		return call.closed()
	default:
		// A server that gives every call one id. {} may be a placeholder, so it is not taken for a call of its own.
		return opens && call.closed() && p.arguments != string(call.arguments) && string(call.arguments) != "{}"
	}
}

// joinName adds a part to a name, unless the part repeats what has come.
func (a *assembler) joinName(name, part string) string {
	switch {
	case part == name && a.names.Offers(name):
		return name
	case part == "" || name == "" || a.names.Begins(name+part):
		return name + part
	case strings.HasPrefix(part, name):
		return part
	}
	return name + part
}

// closed reports whether the arguments are a whole object, to which nothing can be added.
func (c *draftCall) closed() bool { return rawjson.IsObject(c.arguments) }

func (a *assembler) finished() []*draftCall {
	return slices.DeleteFunc(a.calls, func(call *draftCall) bool {
		return call.tentative && len(bytes.TrimSpace(call.arguments)) == 0
	})
}
