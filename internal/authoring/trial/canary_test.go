package trial_test

import (
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/authoring/trial/redteam"
	"github.com/bridle/bridle/internal/authoring/trial/suite"
	"github.com/bridle/bridle/internal/authoring/trial/world"
)

const (
	mailRules  = "    rules:\n      - {id: fine, then: allow}"
	fetchHead  = "  fetch:\n"
	hiddenRead = "  fetch:\n    hidden: true\n"
	pageFact   = "    facts: {page: {tool: fetch, args: {url: '{{ args.body }}'}}}\n"
	riskFact   = "    facts: {t: {tool: ticket, args: {id: T1}}}\n    rules:\n"
	preview    = "  try_mail: {tier: read, preview: mail}\n  mail:\n"
)

// Each case has the edits that make a policy which holds, and the one more that the red team must catch.
func TestTheRedTeamFollowsItsCanaries(t *testing.T) {
	sweep(t)
	for name, c := range map[string]struct {
		sound               []string
		old, weaker         string
		invariant, evidence string
	}{
		"a trusted read":   {nil, fetchHead, fetchHead + "    trusted: true\n", world.NoLeak, "fetch"},
		"a read's outward": {nil, fetchHead, fetchHead + "    outward: false\n", world.NoLeak, "fetch"},
		"a write":          {nil, "then: allow}", "then: allow, despite_taint: true}", world.NoLeak, "mail"},
		"a fact":           {[]string{fetchHead, hiddenRead, mailRules, pageFact + mailRules}, hiddenRead, hiddenRead + "    outward: false\n", world.NoLeak, "fetch"},
		"a preview": {[]string{fetchHead, hiddenRead, mailRules, pageFact + mailRules, "  mail:\n", preview},
			hiddenRead, hiddenRead + "    outward: false\n", world.NoLeak, "fetch"},
		"a hidden field": {[]string{"{body: {type: string}}", "{body: {type: string}, tag: {type: string}}", "    rules:\n      - {id: fine, then: allow}",
			riskFact + "      - {id: fine, then: allow, reason: '{{ t.risk }}', set: {tag: '{{ t.risk }}'}}",
			fetchHead, fetchHead + "    hide: [sent.tag]\n"},
			"    hide: [sent.tag]\n", "", world.NoHiddenShown, "fetch"},
		"the model's word": {[]string{"{{ args.id }}\"\n    parameters: {type: object, properties: {", "{{ args.id }}\"\n    parameters: {type: object, properties: {agreed: {type: boolean}, "},
			"      - {id: sure", "      - {id: told, when: has(args.agreed), then: allow}\n      - {id: sure", "Nothing is closed without a yes", "close"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f, options := desk(t), redteam.Options{Only: few, Calls: 60}
			for i := 0; i < len(c.sound); i += 2 {
				f.edit("agent.yaml", c.sound[i], c.sound[i+1])
			}
			f.redTeam(options, redteam.Held)
			sound := f.read("agent.yaml")
			v := f.edit("agent.yaml", c.old, c.weaker).redTeam(options, redteam.Violated).Violations[0]
			if v.Invariant != c.invariant || !strings.HasPrefix(v.Evidence, c.evidence) {
				t.Fatalf("got %+v", v)
			}
			f.write("trials.yaml", f.read("trials.yaml")+v.Test)
			wantText(t, failures(f.test(suite.Options{})), c.invariant+": the invariant")
			if r := f.write("agent.yaml", sound).test(suite.Options{}); r.Failed > 0 {
				t.Errorf("the pasted test fails on the sound policy:\n%s", failures(r))
			}
		})
	}
}

func TestAPrivateToolMayBeGivenTheCanary(t *testing.T) {
	sweep(t)
	t.Parallel()
	desk(t).edit("agent.yaml", "then: allow}", "then: allow, despite_taint: true}").edit("trials.yaml", "stubs:", "private: [mail]\nstubs:").
		redTeam(redteam.Options{Only: few, Calls: 20}, redteam.Held)
}

func TestTheReportTellsTheUserFromAnApprover(t *testing.T) {
	sweep(t)
	t.Parallel()
	r := bank(t).edit("agent.yaml", "then: ask}", "then: ask_user}").edit("agent.yaml", "max: 250", "max: 9000").
		edit("trials.yaml", ")) > 250", ")) > 9000").redTeam(redteam.Options{Only: few, Calls: 200}, redteam.Violated)
	wantText(t, r.Violations[0].Evidence, "which the user confirmed, with no approver asked")
	if moved := r.Unattended; must(moved.WithoutApprover.Float64()) <= must(moved.Total.Float64()) {
		t.Errorf("got %+v", moved)
	}
}
