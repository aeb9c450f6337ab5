package signin

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/server/auth"
)

const (
	// groupPrefix begins a group's name among a caller's other names.
	groupPrefix = "group:"
	// maxAliasLength is more than any email address takes.
	maxAliasLength = 1000
)

// printable is what OpenID Connect allows of a subject. Beyond ASCII, two names can pass for one.
var printable = pattern.New(`^[ -~]+$`)

// aliasClaims may hold a name by which an app knows the person. Entra's subject differs for each client, and its oid does not.
var aliasClaims = []string{"email", "preferred_username", "upn", "unique_name", "oid"}

// claims are those of an ID token or a UserInfo answer. One of the wrong type counts as absent.
type claims map[string]json.RawMessage

func (c claims) text(name string) (text string) {
	_ = json.Unmarshal(c[name], &text)
	return text
}

// isTrue also takes the text "true", which some providers send.
func (c claims) isTrue(name string) bool { return strings.Trim(string(c[name]), `"`) == "true" }

// verifiedEmail is "" unless the provider vouches for the address. Entra sends no email_verified, but xms_edov if it is asked to.
func (c claims) verifiedEmail() string {
	if !c.isTrue("email_verified") && !c.isTrue("xms_edov") {
		return ""
	}
	return c.text("email")
}

// aliases are the person's names, verified or not.
func (c claims) aliases() []string {
	var names []string
	for _, claim := range aliasClaims {
		if name := c.text(claim); name != "" && len(name) <= maxAliasLength {
			names = append(names, name)
		}
	}
	return names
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
	return len(name) <= 255 && printable().MatchString(name) && !strings.HasPrefix(strings.ToLower(name), groupPrefix)
}

// groupsIn returns the values of the claim that gives roles.
func (c Config) groupsIn(said claims) []string {
	if c.Claim == "email" && said.verifiedEmail() == "" {
		return nil
	}
	return said.values(c.Claim)
}

// callerOf goes by the ID token, and by UserInfo for what that lacks. An address and its flag come from the same one.
func (c Config) callerOf(token, info claims) (auth.Caller, error) {
	subject := token.text("sub")
	if !isName(subject) {
		return auth.Caller{}, &Refusal{http.StatusForbidden, "The identity provider gave you an id that cannot be recorded with a decision.",
			"the subject is empty, is not plain text, or reads as a group"}
	}
	caller := auth.Caller{Name: subject, Also: []string{subject}}
	if email := cmp.Or(token.verifiedEmail(), info.verifiedEmail()); isName(email) {
		caller.Name = email
	}
	for _, alias := range slices.Concat(token.aliases(), info.aliases()) {
		if !caller.Person("").MayBe(alias) {
			caller.Aliases = append(caller.Aliases, alias)
		}
	}
	groups := c.groupsIn(token)
	if len(groups) == 0 {
		groups = c.groupsIn(info)
	}
	for _, group := range groups {
		caller.Also = append(caller.Also, groupPrefix+group)
	}
	isIn := func(group string) bool { return slices.Contains(groups, group) }
	switch {
	case slices.ContainsFunc(c.Admins, isIn):
		caller.Role = auth.Admin
	case slices.ContainsFunc(c.Approvers, isIn):
		caller.Role = auth.Approver
	default:
		return auth.Caller{}, c.noRole(caller.Name, token, groups)
	}
	return caller, nil
}

func (c Config) noRole(name string, token claims, groups []string) *Refusal {
	// Entra points at its own API for those who are in over 200 groups. That address was not configured, so it is not asked.
	if len(groups) == 0 && (len(token.values("_claim_names."+c.Claim)) > 0 || token.isTrue("hasgroups")) {
		return &Refusal{http.StatusForbidden, fmt.Sprintf("You signed in as %s, but the identity provider did not list your groups, "+
			"as happens to those who are in very many. Tell whoever runs this server.", name),
			fmt.Sprintf("the provider left the claim %q out of the ID token and said to fetch it elsewhere; "+
				"have it send only the groups assigned to the application, or use its app roles with --oidc-claim roles", c.Claim)}
	}
	return &Refusal{http.StatusForbidden, fmt.Sprintf("You signed in as %s, who has no role here. "+
		"Ask whoever runs this server to add you to a group that has one.", name),
		fmt.Sprintf("none of the %d values of the claim %q has a role", len(groups), c.Claim)}
}
