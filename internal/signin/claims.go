package signin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/access"
)

// GroupPrefix begins a group's name among a caller's other names.
const GroupPrefix = "group:"

// printable is what OpenID Connect allows of a subject. Beyond ASCII, two names can pass for one.
var printable = regexp.MustCompile(`^[ -~]+$`)

// claims are those of an ID token. One of the wrong type counts as absent.
type claims map[string]json.RawMessage

func (c claims) text(name string) (text string) {
	_ = json.Unmarshal(c[name], &text)
	return text
}

// email is "" unless the provider has verified it. Some providers write the flag as text.
func (c claims) email() string {
	if strings.Trim(string(c["email_verified"]), `"`) != "true" {
		return ""
	}
	return c.text("email")
}

// values reads a text or a list of them. A name with dots is a claim of its own or, failing that, a path into objects.
func (c claims) values(name string) (values []string) {
	if outer, rest, isPath := strings.Cut(name, "."); isPath && c[name] == nil {
		var inner claims
		_ = json.Unmarshal(c[outer], &inner)
		return inner.values(rest)
	}
	if json.Unmarshal(c[name], &values) != nil {
		values = []string{c.text(name)}
	}
	return slices.DeleteFunc(values, func(value string) bool { return value == "" })
}

func isName(name string) bool {
	return len(name) <= 255 && printable.MatchString(name) && !strings.HasPrefix(strings.ToLower(name), GroupPrefix)
}

func (c Config) callerOf(said claims) (access.Caller, error) {
	subject, email, groups := said.text("sub"), said.email(), said.values(c.Claim)
	if !isName(subject) {
		return access.Caller{}, &Refusal{http.StatusForbidden, "The identity provider gave you an id that cannot be recorded with a decision.",
			"the subject is empty, is not plain text, or reads as a group"}
	}
	if c.Claim == "email" && email == "" {
		groups = nil
	}
	if !isName(email) {
		email = ""
	}
	caller := access.Caller{Name: cmp.Or(email, subject), Also: []string{subject}}
	isIn := func(group string) bool { return slices.Contains(groups, group) }
	switch {
	case slices.ContainsFunc(c.Admins, isIn):
		caller.Role = access.Admin
	case slices.ContainsFunc(c.Approvers, isIn):
		caller.Role = access.Approver
	default:
		return access.Caller{}, &Refusal{http.StatusForbidden, fmt.Sprintf("You signed in as %s, who has no role here. "+
			"Ask whoever runs this server to add you to a group that has one.", caller.Name),
			fmt.Sprintf("none of the %d values of the ID token's claim %q has a role", len(groups), c.Claim)}
	}
	for _, group := range groups {
		caller.Also = append(caller.Also, GroupPrefix+group)
	}
	return caller, nil
}
