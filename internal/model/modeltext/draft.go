package modeltext

import (
	"strings"
	"sync/atomic"
	"unicode"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/model"
)

// markLookahead is enough text to tell whether a "<" or a "[" begins a thought or a call.
const markLookahead = 28

var (
	// namesThinker matches the models whose chat templates commonly open a thought for them.
	namesThinker = pattern.New(`(?i)\br1\b|qwq|think|reason`)
	mark         = pattern.New(`(?i)\A(?:</?think>|` + callMark + `)`)
	// notProse are the ways in which a call that the server failed to parse can begin.
	notProse = []string{"{", "[", "<", fence, "functools["}
)

// Drafts makes a Draft for each reply of one model. It is safe for concurrent use.
type Drafts struct {
	// thinksUnmarked says that the model may begin in the middle of a thought, which only its closing tag then shows.
	thinksUnmarked atomic.Bool
}

// NewDrafts is for the model of that name.
func NewDrafts(name string) *Drafts {
	d := new(Drafts)
	d.thinksUnmarked.Store(namesThinker().MatchString(name))
	return d
}

// New returns the draft of one attempt at a reply.
func (d *Drafts) New(request model.Request) *Draft {
	return &Draft{of: d, tell: request.OnDelta, isThinking: d.thinksUnmarked.Load()}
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
}

// ThoughtApart notes that the server sends thoughts in a field of their own, so that the content does not begin in one.
func (d *Draft) ThoughtApart() {
	if d != nil && !d.hasContent {
		d.isThinking = false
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
				d.of.thinksUnmarked.Store(true)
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
