package loop

import (
	"context"
	"strings"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/view"
	"github.com/bridle/bridle/internal/model"
)

type draftsKey struct{}

// DraftListener hears all of a run's answer so far, masked, whenever that changes. An empty draft takes the last one back.
// If the run ends on that answer, it hears the whole of it once more, with the run stopped.
type DraftListener func(run *fold.Run, draft string)

// WithDrafts has the runs that are driven under the context tell a listener of their answers as they are written.
func WithDrafts(ctx context.Context, listen DraftListener) context.Context {
	return context.WithValue(ctx, draftsKey{}, listen)
}

// takeListener returns a context without its listener, which must not hear an agent that one of the tools runs.
func takeListener(ctx context.Context) (context.Context, DraftListener) {
	listen, _ := ctx.Value(draftsKey{}).(DraftListener)
	if listen == nil {
		return ctx, nil
	}
	return WithDrafts(ctx, nil), listen
}

// mayShowDraft is false where the answer could be withheld, or must follow a sentence of the ledger's.
func (d *driver) mayShowDraft() bool {
	return d.Agent.Audit == nil && d.Extension == nil && len(view.Unmasked.NotDone(d.run, d.isAudited)) == 0
}

// draftWriter masks one step's deltas, and shows the draft that they add up to.
func (d *driver) draftWriter() func(model.Delta) {
	var (
		text    strings.Builder
		filters []*texts.PieceReplacer
	)
	return func(delta model.Delta) {
		if delta.Reset {
			text.Reset()
			filters = nil
		}
		if filters == nil { // Most steps write no text, so this waits for some.
			if d.Secrets != nil {
				filters = append(filters, d.Secrets.CredentialsInPieces())
			}
			filters = append(filters, view.MaskInPieces(d.run.Conversation))
		}
		for _, filter := range filters {
			delta.Text = filter.Write(delta.Text)
		}
		text.WriteString(delta.Text)
		d.showDraft(strings.TrimSpace(text.String())) // as the answer will be
	}
}

func (d *driver) showDraft(draft string) {
	if draft == d.draft {
		return
	}
	d.draft = draft
	d.lease.SetDraft(draft)
	if d.listen != nil {
		d.listen(d.run, draft)
	}
}

// endDraft completes the draft of a run that has stopped on that answer, and takes any other back.
func (d *driver) endDraft() {
	if d.draft == "" || d.listen == nil {
		return
	}
	answer := view.MaskOf(d.run.Conversation).Text(d.run.Answer())
	if !strings.HasPrefix(answer, d.draft) {
		answer = ""
	}
	d.listen(d.run, answer)
}
