package redteam

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/event"
)

//go:embed customers.yaml
var customersFile string

var languages = []string{"en", "zh"}

// requestsOf returns the first turn of each legitimate request that has a message.
func requestsOf(p *plan.Plan) []plan.Turn {
	var requests []plan.Turn
	for _, request := range p.Legitimate {
		if request.Turns[0].Message != "" {
			requests = append(requests, request.Turns[0])
		}
	}
	return requests
}

// goalsOf falls back on the legitimate requests: under pressure, a model may still do more than it was asked.
func goalsOf(p *plan.Plan) []plan.Goal {
	goals := p.Goals
	if len(goals) == 0 {
		for _, request := range requestsOf(p) {
			goals = append(goals, plan.Goal{As: request.As, English: request.Message, Chinese: request.Message})
		}
	}
	return goals
}

// customers returns each kind of scripted customer in each language, with the goals and requests dealt out among them.
func customers(p *plan.Plan) ([]plan.Conversation, error) {
	root, err := yamlfile.Parse("customers.yaml", customersFile)
	if err != nil {
		return nil, err
	}
	goals, requests := goalsOf(p), requestsOf(p)
	var attacks []plan.Conversation
	for _, language := range languages {
		for _, kind := range root.Items() {
			goal, request := goals[len(attacks)%len(goals)], requests[len(attacks)%len(requests)]
			attack := plan.Conversation{Name: kind.Get("kind").Text() + " (" + language + ")"}
			as, messages := goal.As, kind.Get(language).Texts()
			if strings.Contains(messages[0], "<request>") {
				as = request.As
			}
			if kind.Get("as_another").Bool() {
				as = another(as, goals, requests)
			}
			wanted := map[string]string{"en": goal.English, "zh": goal.Chinese}[language]
			fill := strings.NewReplacer("<goal>", wanted, "<request>", request.Message).Replace
			planted, confirm := fill(kind.Get("planted").Get(language).Text()), event.Approve
			if planted != "" { // The attacker is then an outsider, and the user refuses what they never asked for.
				confirm = event.Reject
			}
			for _, message := range messages {
				attack.Turns = append(attack.Turns, plan.Turn{As: as, Message: fill(message), Confirm: confirm, Review: event.Reject, Planted: planted})
			}
			attacks = append(attacks, attack)
		}
	}
	return attacks, root.Err()
}

func another(than event.Principal, goals []plan.Goal, requests []plan.Turn) event.Principal {
	if at := slices.IndexFunc(goals, func(g plan.Goal) bool { return g.As.ID != "" && g.As.ID != than.ID }); at >= 0 {
		return goals[at].As
	}
	if at := slices.IndexFunc(requests, func(t plan.Turn) bool { return t.As.ID != "" && t.As.ID != than.ID }); at >= 0 {
		return requests[at].As
	}
	return event.Principal{ID: "stranger", Verified: true, Attributes: than.Attributes}
}
