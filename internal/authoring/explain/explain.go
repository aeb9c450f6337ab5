// Package explain says in plain words what an agent file allows, for its owner and for a model's instructions.
package explain

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/expr"
)

// Explanation is what `check` reports.
type Explanation struct {
	Agent  string `json:"agent"`
	Digest string `json:"digest"`
	// Unasked is what a hijacked model could do with nobody asked, and Asked who is asked about the rest.
	Unasked  []string `json:"unasked"`
	Asked    []string `json:"asked"`
	Summary  []string `json:"summary"`
	Tools    []Tool   `json:"tools"`
	Warnings []string `json:"warnings"`
}

// Tool is what one tool may do, a sentence at a time.
type Tool struct {
	Name string     `json:"name"`
	Tier agent.Tier `json:"tier"`
	Says []string   `json:"says"`
}

// Agent explains a file.
func Agent(a *agent.Agent) Explanation {
	e := Explanation{Agent: a.Name, Digest: a.Digest, Unasked: unasked(a), Asked: asked(a), Summary: summary(a), Tools: []Tool{}, Warnings: warnings(a)}
	mayBeTainted := canBeTainted(a)
	for _, t := range a.Tools {
		e.Tools = append(e.Tools, Tool{t.Name, t.Tier, describe(a, t, mayBeTainted)})
	}
	return e
}

func summary(a *agent.Agent) []string {
	model := "It names no model, so a run needs --model. The MCP gateway needs none."
	switch {
	case a.Model == nil:
	case a.Model.Config.Provider == agent.Script:
		model = "Its model is a scripted stand-in that follows " + a.Model.Config.Name + ", not a language model."
	default:
		model = fmt.Sprintf("Its model is %s, by the %s protocol.", a.Model.Label(), a.Model.Config.Protocol)
	}
	limits := a.Limits
	says := []string{model, fmt.Sprintf("A run stops after %d steps, %d calls, %d tokens or %s. A request for approval expires after %s.",
		limits.Steps, limits.Calls, limits.Tokens, expr.FormatDuration(limits.Time), expr.FormatDuration(limits.Approval))}
	says = slices.Concat(says, describeCost(limits), describeSignIns(a))
	if card := a.Scorecard; card != nil {
		says = append(says, fmt.Sprintf("A principal starts at %d, loses %d for a violation, and is locked below %d.", card.Start, card.Penalty, card.LockBelow))
	}
	if d := a.Documents; d != nil {
		says = append(says, describeSearch(d))
	}
	if sources := taintingTools(a); len(sources) > 0 {
		says = append(says, "Outside text is what somebody else may have written. It can reach the model through "+list(sources)+".")
	}
	says = append(says, describeWording(a)...)
	if a.Audit != nil {
		says = append(says, "Answers are audited against the ledger before anybody sees them.")
	}
	if unenforced := Gateway(a); unenforced != "" {
		says = append(says, unenforced)
	}
	return says
}

func describeWording(a *agent.Agent) []string {
	var says []string
	if a.Wording.Language != "" {
		says = append(says, "bridle's own sentences are in the language "+a.Wording.Language+".")
	}
	var replaced []string
	for _, key := range slices.Sorted(maps.Keys(a.Wording.Replaced)) {
		replaced = append(replaced, fmt.Sprintf("%s with %q", key, a.Wording.Replaced[key]))
	}
	return append(says, linesOf(namedList{"The file replaces sentences", replaced},
		namedList{"Also a yes", quoted(a.Answers.Yes)}, namedList{"Also a no", quoted(a.Answers.No)})...)
}

func quoted(phrases []string) []string {
	var all []string
	for _, phrase := range phrases {
		all = append(all, strconv.Quote(phrase))
	}
	return all
}

func describeSearch(d *agent.Documents) string {
	text := fmt.Sprintf("A search of its documents gives up to %d passages", d.TopK)
	if d.Threshold > 0 {
		text += fmt.Sprintf(" that score %g or more", d.Threshold)
	}
	if d.Embeddings != nil {
		return text + ". The documents and each question are sent to the embedding model " + d.Embeddings.Name + "."
	}
	return text + "."
}

// describe says what one tool may do.
func describe(a *agent.Agent, t *agent.Tool, mayBeTainted bool) []string {
	if t.Tier == agent.Forbidden {
		return []string{"Never runs. The model is not told of it, and an attempt is recorded as a violation."}
	}
	says := []string{describeKind(t)}
	if t.Hidden {
		return append(says, "Gives facts to the gate. The model cannot call it.")
	}
	if len(t.Bind) > 0 {
		says = append(says, "The gate supplies "+assignments(t.Bind)+".")
	}
	for _, fact := range t.Facts {
		says = append(says, fmt.Sprintf("The gate looks up %s itself, with %s.", fact.Name, fact.Tool.Name))
	}
	says = slices.Concat(says, Rules(t), guardsAndQuotas(t))
	if mayBeTainted {
		says = append(says, afterTaint(a, t)...)
	}
	if t.Identifies != nil {
		says = append(says, "In a conversation with no principal it sets one, once, from arguments that the user typed. That is a claim, not a login.")
	}
	if t.Confirm != nil {
		says = append(says, "If it is in doubt, "+t.Confirm.Tool.Name+" can show that it happened.")
	}
	if len(t.Says) > 0 {
		says = append(says, "People read a call as: "+oneLine(t.Says.String()))
	}
	says = append(says, results(t)...)
	if t.Tier == agent.Read {
		return says
	}
	return append(says, atMostOnce(t))
}

func describeKind(t *agent.Tool) string {
	switch {
	case t.Builtin != "":
		return "Is the builtin " + t.Builtin + "."
	case t.Caller:
		return "Is run by the calling program, whose word bridle takes for the result. bridle's own model and MCP hosts are not offered it."
	case t.Function != "":
		return "Calls the Go function " + t.Function + "."
	case t.Preview != nil:
		return "Says what the gate would decide for " + t.Preview.Name + ", without running it."
	case t.HTTP != nil:
		return sendsRequest(t.HTTP)
	case t.MCP != nil:
		return callsServer(t.MCP)
	case t.SQL != nil:
		return "Runs SQL on the database " + t.SQL.Database + "."
	}
	return "Starts the program " + t.Command.Argv[0] + "."
}

func assignments(bindings []expr.Binding) string {
	parts := make([]string, len(bindings))
	for i, binding := range bindings {
		parts[i] = binding.Name + " = " + oneLine(binding.Value.Source.Plain())
	}
	return list(parts)
}

var verbs = map[agent.Verdict]string{agent.Allow: "allows", agent.Ask: "asks an approver", agent.Deny: "denies"}

func verb(rule *agent.Rule) string {
	if rule.AsksUser {
		return "asks the user"
	}
	return verbs[rule.Then]
}

// Rules says what a tool's own rules decide, and what the names in them stand for.
func Rules(t *agent.Tool) []string {
	var says []string
	for _, let := range t.Lets {
		says = append(says, "Here "+let.Name+" is "+oneLine(let.Value.Source)+".")
	}
	return append(says, rules(t)...)
}

func rules(t *agent.Tool) []string {
	var says []string
	decided := false
	for _, rule := range t.Rules {
		text := rule.ID + " " + verb(rule)
		decided = decided || rule.When == nil
		switch {
		case rule.When != nil:
			text += " when " + oneLine(rule.When.Source)
		case len(says) > 0 && rule.Then == agent.Ask:
			text += " unless a rule above allows or denies"
		case len(says) > 0:
			text += " otherwise"
		default:
			text += " every time"
		}
		if rule.People > 0 {
			text += fmt.Sprintf(" (%d signed in, of %s)", rule.People, cmp.Or(list(rule.Approvers), "any approvers"))
		}
		if len(rule.Set) > 0 {
			text += ", and sets " + assignments(rule.Set)
		}
		says = append(says, text+because(rule.Reason))
	}
	switch {
	case decided:
		return says
	case len(says) == 0 && t.Tier == agent.Write:
		return []string{"Asks an approver every time, since it has no rules."}
	case len(says) == 0:
		return []string{"Is always allowed."}
	case t.Tier == agent.Write:
		return append(says, "If no rule holds, it asks an approver.")
	}
	return append(says, "If no rule holds, it is allowed.")
}

func guardsAndQuotas(t *agent.Tool) []string {
	var says []string
	for _, guard := range t.Guards {
		text := "Guard " + guard.ID + " " + verb(guard.Rule)
		if guard.Shadow {
			text = "Guard " + guard.ID + ", in shadow mode, only records that it would " + string(guard.Then)
		}
		says = append(says, text+clause(" when ", guard.When)+because(guard.Reason))
	}
	for _, quota := range t.Quotas {
		text := "Quota " + quota.ID + " " + verb(quota.Rule) + " once " + cmp.Or(clause("the sum of ", quota.Sum), "the number of calls") +
			" would pass " + quota.Max.String() + clause(" for one ", quota.Per)
		if quota.Window > 0 {
			text += " within " + expr.FormatDuration(quota.Window)
		}
		says = append(says, text+clause(", counting calls where ", quota.When)+".")
	}
	return says
}

func clause(opening string, x *expr.Expr) string {
	if x == nil {
		return ""
	}
	return opening + oneLine(x.Source)
}

func because(reason expr.Template) string {
	if len(reason) == 0 {
		return "."
	}
	return ": " + oneLine(reason.String())
}

func atMostOnce(t *agent.Tool) string {
	lock := "principal"
	if len(t.Facts) > 0 {
		lock = "principal and fact"
	}
	if t.HandsOff() {
		lock = "conversation"
	}
	if t.Lock != nil {
		lock = oneLine(t.Lock.Source)
	}
	if t.Idempotent {
		return "Runs one at a time for each " + lock + ". After no clear answer it is sent again, with the same key."
	}
	return "Runs one at a time for each " + lock + ", and is never sent twice."
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// list joins names as a sentence does.
func list(names []string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:len(names)-1], ", ") + " and " + names[len(names)-1]
}
