package audit

import (
	"strings"
	"sync"
)

// role is the set of parts that a phrase can play.
type role uint64

const (
	// What divides an answer.
	stop         role = 1 << iota // .
	pause                         // , because
	turn                          // but
	colon                         // :
	and                           // and
	questionMark                  // ? 吗

	// Who and when.
	speaker    // I
	pronoun    // it
	yours      // your
	determiner // the
	be         // is
	perfect    // has, was
	owns       // have
	will       // will
	managed    // was able to
	before     // already, last week
	fresh      // just now

	// What changes the force of the words that follow.
	may            // can
	not            // not
	instead        // rather than
	condition      // if
	conditionAfter // 的话
	unreal         // whether, want
	question       // shall I
	request        // please provide
	aside          // if you need anything
	relative       // you asked for
	indefinite     // a
	gerund         // sending
	embeds         // that, think
	general        // usually
	about          // regarding
	price          // cost
	limit          // up to

	// What can be said of any action.
	did      // issued
	does     // issue
	gets     // receive
	guessed  // an unknown verb, which most likely means did
	back     // back
	attempt  // the request
	finished // all set
	approved // approved, which is true of a write that then fails
	fails    // declined
	allowed  // eligible
	regret   // unfortunately
	doubt    // not sure
	pending  // pending
	handoff  // escalated
	reviewer // manager
	passes   // forwarded
	reviews  // get back to you

	// What a claim declares.
	name
	done
	refused

	// Numbers and their neighbours.
	number
	money // a number with a currency
	unit  // days
	label // ending in
	id    // ORD-1001

	filler // known, and of no weight
	silent // dropped, so that its neighbours touch
	other  // about something else
)

const (
	auxiliary = be | perfect | will | may | managed
	predicate = did | does | gets | finished | fails | allowed | pending | done | refused | handoff | reviews
)

func (r role) is(some role) bool { return r&some != 0 }

// grammar holds the phrases that mean the same in every domain.
var grammar = sync.OnceValue(func() *lexicon {
	l := &lexicon{}
	for mark, r := range map[string]role{".": stop, ",": pause, ":": colon, "?": questionMark, "%": unit, "✓": gets, "✗": fails} {
		mustAdd(l, mark, r)
	}
	for _, language := range []map[role]string{englishGrammar, englishActions, chineseGrammar, chineseActions} {
		for r, list := range language {
			for phrase := range strings.SplitSeq(list, ",") {
				mustAdd(l, strings.TrimSpace(phrase), r)
			}
		}
	}
	return l
})

func mustAdd(l *lexicon, phrase string, r role) {
	if err := l.add(phrase, meaning{role: r}); err != nil {
		panic(err)
	}
}
