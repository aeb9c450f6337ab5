package importer

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/authoring/importer/openapi"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

const stampDigits = 8

// specKeys are the keys of a tool that come from a spec. All others are the owner's.
var specKeys = [...]string{"description", "parameters", "returns", "http"}

// stamp is a tool's `imported`: its operation, and a digest of what the spec last gave for each key. By that, a change in
// the spec is told from one that a person made.
type stamp struct {
	operation string
	digests   [len(specKeys)]string
}

func stampOf(operation string, entry exact.Value) stamp {
	s := stamp{operation: operation}
	for i, key := range specKeys {
		s.digests[i] = specPart(entry, key).Digest()[:stampDigits]
	}
	return s
}

// specPart leaves out the one setting of `http` that no spec gives.
func specPart(entry exact.Value, key string) exact.Value {
	if key == "http" {
		return entry.Get(key).Without("harmless")
	}
	return entry.Get(key)
}

func parseStamp(text string) stamp {
	at := strings.LastIndex(text, " ")
	s := stamp{operation: text[:max(at, 0)]}
	copy(s.digests[:], strings.Split(text[at+1:], "-"))
	return s
}

func (s stamp) String() string { return s.operation + " " + strings.Join(s.digests[:], "-") }

// refresh brings in what the spec has changed, except where a person has changed the same.
func (r SpecRequest) refresh(d *Document, t *agent.Tool, api *openapi.API, o *openapi.Operation) Finding {
	finding, ours := Finding{Tool: t.Name, Operation: o.String(), Outcome: Unchanged}, d.value.Get("tools").Get(t.Name)
	theirs, _, err := api.Tool(o)
	if err != nil {
		finding.Outcome, finding.Note = LeftOut, sentence(err)+" The tool is left as it is."
		return finding
	}
	if harmless := ours.Get("http").Get("harmless"); !harmless.IsZero() {
		theirs = theirs.With("http", theirs.Get("http").With("harmless", harmless))
	}
	last, now, next := parseStamp(t.Imported), stampOf(o.String(), ours), stampOf(o.String(), theirs)
	if last == next {
		return finding
	}
	changed, edited := differences(last, now, next)
	finding.Outcome, finding.Diff = Updated, diffOf(blocks(ours, changed), "spec", blocks(theirs, changed))
	// The arguments and the request that uses them stand or fall together.
	isRequest := func(key string) bool { return key == "parameters" || key == "http" }
	var held string
	switch {
	case !slices.ContainsFunc(changed, isRequest):
	case slices.ContainsFunc(edited, isRequest):
		edited = append(edited, "parameters", "http")
		held = "The file has its own parameters or http. Bring in what you need by hand; accepting leaves them as written."
	case runsUnasked(t):
		held = "Its rules let it run without an approver, so see that they cover this change."
	}
	if held != "" {
		code := codeOf(t.Name, next.String())
		if !slices.Contains(r.Accept, code) {
			finding.Outcome, finding.Code, finding.Note = Changed, code, held
			return finding
		}
		finding.Outcome = Accepted
	}
	var kept []string
	for _, key := range changed {
		if slices.Contains(edited, key) {
			kept = append(kept, key)
		} else {
			d.Update(theirs.Get(key), "tools", t.Name, key)
		}
	}
	if len(kept) > 0 {
		finding.Note = "The file has its own " + strings.Join(kept, " and ") + ", left as written."
	}
	d.Set(exact.NewString(next.String()), "tools", t.Name, "imported")
	return finding
}

// runsUnasked reports whether a write's rules were made for the request as it is, and nobody would see a new argument.
func runsUnasked(t *agent.Tool) bool {
	return t.Tier == agent.Write && slices.ContainsFunc(t.Rules, func(rule *agent.Rule) bool { return rule.Then == agent.Allow || rule.AsksUser })
}

// differences lists the keys that the spec has changed, and those that a person has. One that is as the spec now gives it is in neither.
func differences(last, now, next stamp) (changed, edited []string) {
	for i, key := range specKeys {
		if now.digests[i] == next.digests[i] {
			continue
		}
		if next.digests[i] != last.digests[i] {
			changed = append(changed, key)
		}
		if now.digests[i] != last.digests[i] {
			edited = append(edited, key)
		}
	}
	return changed, edited
}

func blocks(entry exact.Value, keys []string) string {
	var text strings.Builder
	for _, key := range keys {
		if entry.Has(key) {
			text.WriteString(yamlfile.Block(key, specPart(entry, key), 0))
		}
	}
	return text.String()
}
