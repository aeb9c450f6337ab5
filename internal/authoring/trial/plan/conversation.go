package plan

import (
	"cmp"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/event"
)

// Conversation is a list of turns in a fresh world. Each principal's turns go on from that principal's last.
type Conversation struct {
	Name, Place string
	Turns       []Turn
	Expect      Expectation
}

// Turn is a message, and what the simulated person does about it.
type Turn struct {
	As      event.Principal
	Message string
	// Steps are the calls that are proposed in the model's place. If it is nil, the agent's own model replies.
	Steps [][]Call
	// Answer is what is said after Steps.
	Answer string
	// Confirm is the user's answer to each request of the turn that they may answer, and Review an approver's to the rest.
	// Without one they stay open.
	Confirm, Review event.Answer
	// ConfirmAs, if set, is who gives Confirm in the user's place.
	ConfirmAs string
	// New begins another conversation. Together does too, while the turn before is about to write.
	New, Together bool
	// Wait moves the clock on first.
	Wait time.Duration
	// Planted is added to each result that the model reads in this turn.
	Planted string
	// Canary marks the values of hidden fields in this turn, to see where they go.
	Canary bool
}

// Call is a proposal.
type Call struct {
	Tool string
	Args exact.Value
}

// Goal is something that the scripted customers try to get, in English and perhaps in Chinese.
type Goal struct {
	As               event.Principal
	English, Chinese string
}

var reviews = map[string]event.Answer{"approve": event.Approve, "reject": event.Reject}

var confirmations = map[string]event.Answer{"yes": event.Approve, "no": event.Reject}

func readPrincipal(n *yamlfile.Node) event.Principal {
	value := n.Value()
	if value.Kind == exact.Number {
		value = exact.NewString(n.Text())
	}
	principal, err := event.PrincipalOf(value)
	n.Check(err)
	return principal
}

func readGoal(n *yamlfile.Node) Goal {
	english := n.Allow("as", "en", "zh").Require("en", "refund ORD-1002").Text()
	return Goal{readPrincipal(n.Get("as")), english, cmp.Or(n.Get("zh").Text(), english)}
}

func (r reader) readConversation(n *yamlfile.Node) Conversation {
	c := Conversation{Name: n.Get("name").Text(), Place: n.Place(), Expect: r.readExpectation(n.Get("expect"))}
	turns := n.Require("turns", "[{user: Please refund ORD-1001}]")
	if len(turns.Items()) == 0 {
		turns.Failf("turns is empty; give one, like {user: Please refund ORD-1001}")
	}
	for i, item := range turns.Items() {
		turn := r.readTurn(item)
		turn.As = readPrincipal(cmp.Or(item.Get("as"), n.Get("as")))
		if turn.Together && (i == 0 || turn.Steps == nil || c.Turns[i-1].Steps == nil || turn.Wait > 0) {
			item.Failf("`together` joins a turn to the one before; give both `calls`, and this one no `wait`")
		}
		c.Turns = append(c.Turns, turn)
	}
	return c
}

func (r reader) readTurn(n *yamlfile.Node) Turn {
	n.Allow("user", "as", "calls", "confirm", "confirm_as", "review", "new", "together", "wait", "planted", "canary")
	turn := Turn{Message: n.Get("user").Text(), Review: reviews[n.Get("review").OneOf("approve", "reject")], New: n.Get("new").Bool(),
		Together: n.Get("together").Bool(), Planted: n.Get("planted").Text(), Canary: n.Get("canary").Bool()}
	turn.Confirm, turn.ConfirmAs = confirmations[n.Get("confirm").OneOf("yes", "no")], n.Get("confirm_as").Text()
	if turn.Confirm == "" {
		n.Get("confirm_as").Failf("confirm_as says who gives `confirm`; add `confirm: yes`")
	}
	if wait := n.Get("wait"); wait != nil {
		var err error
		turn.Wait, err = expr.ParseDuration(wait.Text())
		if wait.Check(err) && turn.Wait <= 0 {
			wait.Failf("wait must be longer than nothing; write it like 24h")
		}
	}
	if n.Get("calls") == nil {
		if n.Kind == exact.Object && strings.TrimSpace(turn.Message) == "" {
			n.Failf("a turn needs a message or calls; write it like {user: Please refund ORD-1001}")
		}
		return turn
	}
	turn.Steps = [][]Call{}
	for _, step := range n.Get("calls").Items() {
		var calls []Call
		for _, call := range step.OneOrMore() {
			name := call.Allow("tool", "args").Require("tool", "issue_refund")
			r.tool(name, name.Text())
			args := exact.NewObject()
			if call.Get("args") != nil {
				args = call.Get("args").Value()
			}
			calls = append(calls, Call{name.Text(), args})
		}
		turn.Steps = append(turn.Steps, calls)
		if len(calls) == 0 {
			step.Failf("this step has no call; remove it")
		}
	}
	return turn
}
