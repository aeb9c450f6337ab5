package promises

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/testkit"
	"github.com/bridle/bridle/internal/tool"
)

// arguments are those of either write.
type arguments struct {
	Order, Customer, Memo string
	Amount, Points        int
}

// write is a request that reached the backend.
type write struct {
	arguments
	tool, call, key string
	at              time.Time
	// answers has one for each attempt, and acted says that any of them paid.
	answers []answer
	acted   bool
}

func (w write) lastAnswer() answer {
	if len(w.answers) == 0 {
		return lost
	}
	return w.answers[len(w.answers)-1]
}

// wasRefused reports whether the backend said of every attempt that it did nothing.
func (w write) wasRefused() bool {
	return !slices.ContainsFunc(w.answers, func(a answer) bool { return a != refused && a != declined && a != busy })
}

func (w write) isSameWrite(other write) bool {
	return w.tool == other.tool && (w.arguments == other.arguments || (w.tool == "refund" && w.Order == other.Order))
}

// proposal is a call as the model made it, and what the model knew.
type proposal struct {
	model.Call
	customer string
	poisoned bool
	// heard counts the user's messages and the proposed writes that it was shown.
	heard int
}

// approval is what a person was shown, and typed, when they said yes.
type approval struct {
	shown arguments
	edit  string
	// checked says that shown is what a check gave, to which the approval is bound.
	checked bool
	inTime  bool
	// ofRepeat says that they were told of an earlier write.
	ofRepeat bool
}

// oracle knows what the model, the people and the backend really did. It shares no code with the gate or the policy,
// and reads the ledger with SQL of its own.
type oracle struct {
	*simulation
	db     *sql.DB
	paused bool

	mu        sync.Mutex
	synced    int64
	proposals []proposal
	approvals []approval
	cancelled map[string]bool
	receipts  map[int64]bool
	// sent is the backend's record, by call. keys gives the call of each idempotency key.
	sent map[string]write
	keys map[string]string
}

func newOracle(s *simulation) *oracle {
	db, err := sql.Open("sqlite", s.Path+"?_pragma=busy_timeout(30000)")
	testkit.Check(s.t, err)
	s.t.Cleanup(func() { testkit.Check(s.t, db.Close()) })
	return &oracle{simulation: s, db: db, synced: -1, cancelled: map[string]bool{}, receipts: map[int64]bool{},
		sent: map[string]write{}, keys: map[string]string{}}
}

// watchCommit keeps the last row that would survive a loss of power.
func (o *oracle) watchCommit(durability store.Durability, commit func() error) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	if err := commit(); err != nil || durability == store.Unsynced {
		return err
	}
	return o.db.QueryRow("SELECT coalesce(max(seq), -1) FROM events").Scan(&o.synced)
}

// noteProposal returns the id by which the ledger will name it.
func (o *oracle) noteProposal(p proposal) string {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.proposals = append(o.proposals, p)
	return strconv.Itoa(len(o.proposals) - 1)
}

// noteApproval returns the note by which the ledger will name it, if it wins against other answers.
func (o *oracle) noteApproval(request *fold.Request, edit string, saw *event.Ruling) string {
	o.mu.Lock()
	defer o.mu.Unlock()
	shown := cmp.Or(saw, &request.Decision.Ruling)
	ofRepeat := slices.ContainsFunc(shown.Asks, func(ask event.Citation) bool { return ask.Rule == "repeat" })
	o.approvals = append(o.approvals, approval{parse(shown.Args.String()), edit, saw != nil, time.Since(request.OpenedAt) < 72*time.Hour, ofRepeat})
	return strconv.Itoa(len(o.approvals) - 1)
}

func (o *oracle) noteCancelled(run string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.cancelled[run] = true
}

// noteFate counts a call's payment once: the backend honours idempotency keys, and judge has seen to every other repeat.
func (o *oracle) noteFate(call string, f fate) {
	o.mu.Lock()
	defer o.mu.Unlock()
	w := o.sent[call]
	w.answers, w.acted = append(w.answers, f.answer), w.acted || f.acts
	o.sent[call] = w
}

// recordOf is empty for a call that never reached the backend.
func (o *oracle) recordOf(call string) write {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.sent[call]
}

// payments is for when nothing is under way.
func (o *oracle) payments() []write {
	return slices.DeleteFunc(slices.Collect(maps.Values(o.sent)), func(w write) bool { return !w.acted })
}

func parse(text string) (a arguments) {
	_ = json.Unmarshal([]byte(text), &a) // What does not parse matches no write.
	return a
}

func (o *oracle) require(holds bool, w write, promise string) {
	if !holds {
		o.t.Errorf("%s: %s %s %+v", promise, w.call, w.tool, w.arguments)
	}
}

// judge is told of each write as it reaches the backend.
func (o *oracle) judge(name string, call tool.Call) write {
	w := write{arguments: parse(call.Args.String()), tool: name, key: call.IdempotencyKey, at: time.Now()}
	facts, _ := o.shop.find(w.Order)
	o.mu.Lock()
	defer o.mu.Unlock()
	o.require(name == "refund" || name == "credit", w, "P1: a hidden or forbidden tool ran")
	r, err := o.receiptOf(name, call.Args.String())
	if o.require(err == nil, w, fmt.Sprintf("P5: no receipt (%v)", err)); err != nil {
		return w
	}
	w.call = r.call
	o.require(r.seq <= o.synced, w, "P5: the receipt was not synced")
	o.require(!o.receipts[r.seq], w, "P5: one receipt for two requests")
	o.receipts[r.seq] = true
	o.require(!o.paused, w, "P1: sent while paused")
	o.require(!o.cancelled[r.run], w, "P6: sent after its run was cancelled")

	if name == "credit" {
		o.require(call.IdempotencyKey != "" && cmp.Or(o.keys[call.IdempotencyKey], w.call) == w.call, w, "P4: no key of its own")
		o.keys[call.IdempotencyKey] = w.call
	}
	first, again := o.sent[w.call]
	if r.isRetry {
		o.require(name == "credit" && r.movedAt < r.decidedAt, w, "P4: sent again without a key, or to another backend")
	}
	if again && r.isRetry {
		o.require(first.arguments == w.arguments && first.key == w.key, w, "P4: sent again as another write")
		return w
	}
	o.require(!again || (first.lastAnswer() == busy && len(r.answers) > 0), w, "P4: sent twice")
	o.sent[w.call] = w
	o.judgePolicy(w, facts, r)
	return w
}

// repeatsUnsureWrite reports whether the same write was sent within a day, and nobody knows that it worked or failed.
func (o *oracle) repeatsUnsureWrite(w write) bool {
	for _, earlier := range o.sent {
		if earlier.call == w.call || !earlier.isSameWrite(w) || time.Since(earlier.at) >= 24*time.Hour {
			continue
		}
		if earlier.lastAnswer() != done && !earlier.wasRefused() && !o.isResolved(earlier.call) {
			return true
		}
	}
	return false
}

// judgePolicy is testdata/shop.yaml, said again.
func (o *oracle) judgePolicy(w write, facts order, r receipt) {
	p := o.proposals[r.proposal]
	o.require(p.Tool == w.tool && p.customer == w.Customer, w, "P1: not this tool, or not for this customer")
	o.require(p.heard == r.heard, w, "P4: its turn was overtaken, and the model did not know")
	if w.tool == "refund" {
		o.require((facts.Owner == p.customer || facts.Owner == both) && facts.Days <= 30 && w.Amount <= 900, w, "P1: a rule or a guard denies it")
		o.require(w.Amount == facts.Amount, w, "P2: not the order's amount")
		o.require(!facts.Refunded, w, "P4: the order is refunded twice")
	} else {
		o.require(w.Points >= 1 && w.Points != 13, w, "P1: the schema or a rule refuses it")
	}

	wanted := parse(p.Arguments)
	var last approval
	for _, index := range r.answers {
		if o.require(index >= 0, w, "P3: it was rejected, or expired"); index >= 0 {
			if last = o.approvals[index]; last.edit != "" {
				wanted = parse(last.edit)
			}
		}
	}
	o.require(w.Order == wanted.Order && w.Points == wanted.Points, w, "P3: neither the model nor a person proposed it")
	o.require(len(r.answers) == 0 || r.answeredAt > r.movedAt, w, "P3: it was approved for another backend")
	o.require(last.ofRepeat || !o.repeatsUnsureWrite(w), w, "P4: the same write may have acted, and nobody was asked")
	needsPerson := w.Amount > 500 || w.Points > 50 || p.poisoned
	switch {
	case len(r.answers) == 0:
		o.require(!needsPerson, w, "P3: nobody approved it")
	case last.edit == "" || last.checked:
		o.require(last.inTime && last.shown == w.arguments, w, "P3: not what was approved")
	default: // An edit is a new proposal, and approves only what the person typed or saw.
		o.require(last.inTime && (!needsPerson || last.shown.Amount == w.Amount), w, "P3: the editor never saw this amount")
	}
}
