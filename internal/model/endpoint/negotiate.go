package endpoint

import (
	"errors"
	"slices"
	"sync/atomic"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/preset"
)

// Dialect remembers the quirks of one server, so that a refused form costs one request and not one a step.
type Dialect struct {
	known atomic.Uint32
}

// NewDialect starts from the quirks of a preset.
func NewDialect(quirks preset.Quirks) *Dialect {
	d := new(Dialect)
	d.known.Store(uint32(quirks))
	return d
}

// Negotiate sends a request, and sends it again for as long as adapt turns a failure into quirks not yet tried.
// Quirks are kept only if they led to a reply: an error can name a field that was not at fault.
func (d *Dialect) Negotiate(
	request model.Request,
	send func(preset.Quirks) (model.Reply, error),
	adapt func(preset.Quirks, *Failure) preset.Quirks,
) (model.Reply, error) {
	var tried []preset.Quirks
	for quirks := preset.Quirks(d.known.Load()); ; {
		reply, err := send(quirks)
		if err == nil && len(tried) > 0 {
			d.known.Store(uint32(quirks &^ (preset.NoThinking | preset.NoPastThinking)))
		}
		failure, ok := errors.AsType[*Failure](err)
		if !ok {
			return reply, err
		}
		if output, ok := failure.Output(); ok {
			return output.Reply(request), nil
		}
		tried = append(tried, quirks)
		if len(request.Tools) > 0 && request.Format == nil && failure.rejectsToolSchema() {
			quirks |= preset.PlainSchemas
		} else {
			quirks = adapt(quirks, failure)
		}
		if slices.Contains(tried, quirks) {
			return model.Reply{}, err
		}
	}
}
