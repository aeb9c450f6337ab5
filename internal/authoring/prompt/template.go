package prompt

import (
	"fmt"
	"strings"
)

const template = `## Goal

%s

## Duties

%s
## Tone

Unless the goal says otherwise, be brief, plain and polite, and answer in the user's language.

## Rules of interaction

- If a detail that you need is missing, ask for it. Never guess an id, an amount or a date.
- Say that something was done only when a tool's result shows it.
- If a call is denied, give the reason. If it waits for a person, say so, and do not propose it again.
`

// Template is the system message that can be had without a model.
func Template(brief Brief) string {
	var duties, rules strings.Builder
	for _, t := range brief.Tools {
		fmt.Fprintf(&duties, "- Use %s\n", t.summary())
		if len(t.Rules) > 0 {
			fmt.Fprintf(&rules, "- Code enforces these rules on %s, so call it and report its decision:\n  - %s\n", t.Name, strings.Join(t.Rules, "\n  - "))
		}
	}
	duties.WriteString("- Answer what you can within the goal, and say so when something is outside it.\n")
	return strings.TrimSpace(fmt.Sprintf(template, strings.TrimSpace(brief.Description), duties.String()) + rules.String())
}
