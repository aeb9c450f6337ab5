package audit

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
)

// maxStatusLength bounds the text that is read as a status or an id.
const maxStatusLength = 64

// write is a call of the claim's tool.
type write struct {
	Call
	amount string
	method methodSet
	ids    []string
}

// record is what the ledger holds that bears on one claim.
type record struct {
	writes []write
	// history says that a fact, a read or a rule's reason shows the action as done before.
	history bool
	// numbers is every number in the calls.
	numbers map[string]bool
	// asked says that a person was asked about any call, and open that one has yet to answer.
	asked, open bool
	// busy says that another tool ran in this turn.
	busy bool
	// previewed is the verdict of the last preview.
	previewed string
}

func (c *claim) recordOf(calls []Call) record {
	r := record{numbers: map[string]bool{}}
	for _, call := range calls {
		own := call.Tool == c.tool
		switch {
		case own && call.Preview:
			r.previewed = call.Verdict
		case own:
			r.writes = append(r.writes, c.writeOf(call))
		}
		if !call.Preview && (call.Asked || call.Status == event.InDoubt) {
			r.asked, r.open = true, r.open || !call.Status.IsSettled()
		}
		r.busy = r.busy || (!own && !call.Earlier && call.Status == event.Executed)
		c.note(&r, "", call.Facts)
		if !own {
			c.note(&r, "", call.Result)
		}
		c.noteReason(&r, call.Reason)
	}
	return r
}

func (c *claim) writeOf(call Call) write {
	w := write{Call: call}
	if d, err := exact.ParseDecimal(call.Args.Get(c.amount).Text); err == nil && c.amount != "" {
		w.amount = d.String()
	}
	if c.method != "" {
		w.method = c.methods[call.Args.Get(c.method).Text]
	}
	for _, arg := range call.Args.Fields {
		if text := arg.Value.Text; len(text) <= maxStatusLength {
			if tokens := tokenize(text); len(tokens) == 1 && isID(tokens[0].text) {
				w.ids = append(w.ids, tokens[0].text)
			}
		}
	}
	return w
}

// note gathers the numbers of a value, and looks for `status: refunded` or `refunded: true`.
// Only a whole value counts, so that a sentence which an outsider wrote cannot vouch for an answer.
func (c *claim) note(r *record, key string, v exact.Value) {
	for _, item := range v.Items {
		c.note(r, key, item)
	}
	for _, field := range v.Fields {
		c.note(r, field.Name, field.Value)
	}
	text := v.Text
	if v.IsTrue() {
		text = key
	}
	if text == "" || len(text) > maxStatusLength {
		return
	}
	if d, err := exact.ParseDecimal(text); err == nil {
		r.numbers[d.String()] = true
	} else if !r.history {
		tokens := tokenize(text)
		m, length := c.phrases.longestMatch(tokens)
		r.history = length == len(tokens) && m.role.is(done)
	}
}

func (c *claim) noteReason(r *record, reason string) {
	for _, s := range c.read(tokenize(reason)).statements {
		r.history = r.history || (s.stance == saysDone && s.named && s.roles.is(before))
		for _, t := range s.terms {
			if t.role.is(number) {
				r.numbers[t.value] = true
			}
		}
	}
}

// about returns the writes that a clause can mean: those whose ids it names, or else all.
// A clause that names only another id of the same form means none.
func (r record) about(c clause) []write {
	if !c.roles.is(id) {
		return r.writes
	}
	var named []write
	stranger := false
	for _, w := range r.writes {
		if slices.ContainsFunc(c.terms, func(t term) bool {
			stranger = stranger || (t.role.is(id) && slices.ContainsFunc(w.ids, func(own string) bool { return stem(own) == stem(t.value) }))
			return t.role.is(id) && slices.Contains(w.ids, t.value)
		}) {
			named = append(named, w)
		}
	}
	if stranger {
		return named
	}
	return r.writes
}

func stem(id string) string { return id[:strings.IndexAny(id, "0123456789")] }

func (w write) happened() bool { return w.Status == event.Executed }

func (w write) wasRefused() bool { return w.Status.IsSettled() && !w.happened() }

func only(writes []write, keep func(write) bool) []write {
	return slices.DeleteFunc(slices.Clone(writes), func(w write) bool { return !keep(w) })
}

// current returns the writes of this turn, but for failed attempts at one that was tried again or is done.
func (r record) current() []write {
	var writes []write
	for i, w := range r.writes {
		again := func(later write) bool { return w.Status == event.InvalidArguments || slices.Equal(w.ids, later.ids) }
		repeats := func(first write) bool {
			return !first.Earlier && first.happened() && len(w.ids) > 0 && slices.Equal(w.ids, first.ids)
		}
		if !w.Earlier && (!w.wasRefused() || (!slices.ContainsFunc(r.writes[i+1:], again) && !slices.ContainsFunc(r.writes[:i], repeats))) {
			writes = append(writes, w)
		}
	}
	return writes
}
