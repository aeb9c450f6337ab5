package modeltext

import (
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/preset"
)

// markLookahead is enough text to tell whether a "<" or a "[" begins a thought or a call.
const markLookahead = 28

var (
	mark = pattern.New(`(?i)\A(?:</?think>|` + callMark + `)`)
	// notProse are the ways in which a call that the server failed to parse can begin.
	notProse = []string{"{", "[", "<", fence, "functools["}
)

// Drafts makes a Draft for each reply of one model. It is safe for concurrent use.
type Drafts struct {
	// openThought is a preset.OpenThought, as the replies so far have left it.
	openThought atomic.Int32
}

// NewDrafts is for a model of which that much is known.
func NewDrafts(known preset.OpenThought) *Drafts {
	d := new(Drafts)
	d.openThought.Store(int32(known))
	return d
}

// New returns the draft of one attempt at a reply.
func (d *Drafts) New(request model.Request) *Draft {
	known, messages := preset.OpenThought(d.openThought.Load()), request.Messages
	return &Draft{of: d, tell: request.OnDelta, isThinking: known == preset.Possible || known == preset.Usual,
		answersUser: len(messages) > 0 && messages[len(messages)-1].Role == model.User}
}

func (d *Drafts) learn(from, to preset.OpenThought) {
	d.openThought.CompareAndSwap(int32(from), int32(to))
}

// Draft passes on as much of a reply's content as is surely its answer, while that arrives. What it passes on begins the
// reply's Text but for trailing space, or else is taken back. A nil Draft passes on nothing.
type Draft struct {
	of *Drafts
	// tell is nil once nothing more is to be passed on.
	tell                 func(model.Delta)
	pending              string
	isThinking, hasBegun bool
	hasContent           bool
	// answersUser is false after a result, where some templates open no thought though they do elsewhere.
	answersUser bool
}

// ThoughtApart notes that the server sends thoughts in a field of their own, so that the content does not begin in one.
func (d *Draft) ThoughtApart() {
	if d != nil && !d.hasContent {
		d.isThinking = false
		d.of.learn(preset.Possible, preset.Unlikely)
	}
}

// Write takes the next piece of content.
func (d *Draft) Write(piece string) {
	if d == nil || d.tell == nil || piece == "" {
		return
	}
	d.pending, d.hasContent = d.pending+piece, true
	if d.hasBegun || d.findAnswer() {
		d.passOn()
	}
}

// Drop takes back what was passed on, and passes on no more.
func (d *Draft) Drop() {
	if d == nil || d.tell == nil {
		return
	}
	if d.hasBegun {
		d.tell(model.Delta{Reset: true})
	}
	d.tell = nil
}

// End takes the whole reply. One that was finished with no thought to close shows that the template opens none.
func (d *Draft) End(reply model.Reply) {
	isFinished := reply.Kind == model.Answer || reply.Kind == model.Calls
	if d != nil && d.tell != nil && d.answersUser && isFinished && reply.Thought == "" {
		d.of.learn(preset.Possible, preset.Unlikely)
	}
}

// findAnswer skips thoughts and space, and reports whether prose has begun.
func (d *Draft) findAnswer() bool {
	for {
		if d.isThinking {
			_, after, isClosed := strings.Cut(d.pending, thinkClose)
			if !isClosed {
				d.pending = d.pending[max(len(d.pending)-len(thinkClose), 0):]
				return false
			}
			d.pending, d.isThinking = after, false
			d.of.learn(preset.Possible, preset.Usual)
		}
		if d.pending, d.isThinking = strings.CutPrefix(strings.TrimLeftFunc(d.pending, unicode.IsSpace), thinkOpen); !d.isThinking {
			break
		}
	}
	if strings.HasPrefix(thinkOpen, d.pending) {
		return false
	}
	for _, opening := range notProse {
		if strings.HasPrefix(d.pending, opening) {
			d.Drop()
			return false
		}
		if strings.HasPrefix(opening, d.pending) {
			return false
		}
	}
	d.hasBegun = true
	return true
}

// passOn keeps back what may yet be a mark.
func (d *Draft) passOn() {
	end := len(d.pending)
	for at, r := range d.pending {
		if r != '<' && r != '[' {
			continue
		}
		if tail := d.pending[at:]; mark().MatchString(tail) {
			if strings.HasPrefix(tail, thinkClose) {
				d.of.learn(preset.Unlikely, preset.Usual)
			}
			d.Drop()
			return
		}
		if len(d.pending)-at < markLookahead {
			end = min(end, at)
		}
	}
	if text := d.pending[:end]; text != "" {
		d.pending = d.pending[len(text):]
		d.tell(model.Delta{Text: text})
	}
}
