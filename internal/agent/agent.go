// Package agent turns an agent file into a checked Agent. Every error gives the file, the line and a remedy.
package agent

import (
	"time"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/schema"
	"github.com/bridle/bridle/internal/base/sentences"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/core/audit"
	"github.com/bridle/bridle/internal/tool"
)

// Agent is a checked agent file. It is not changed after loading, and its ${NAME} references are not expanded.
type Agent struct {
	Name string
	// Path is the absolute path of the file.
	Path         string
	Instructions string
	// Model is nil in a file that has none.
	Model  *Model
	Limits Limits
	// Workspace is the absolute path of the folder that file tools may touch, or "".
	Workspace string
	// Documents is nil in a file that has none.
	Documents *Documents
	Databases []Database
	APIs      []*tool.API
	Servers   []*tool.Server
	Tools     []*Tool
	// Scorecard and Audit are nil in a file that has none.
	Scorecard *Scorecard
	Audit     *audit.Audit
	// Sensitive names the fields that logs, pages and reports mask.
	Sensitive []string
	// AssumeTainted makes direct calls tainted from the start: bridle cannot see what their agent has read.
	AssumeTainted bool
	// HidesFields says that some tool has `hide`.
	HidesFields bool
	// OnTaint is what becomes of a call that only taint stands in the way of.
	OnTaint OnTaint
	// Wording is how bridle speaks to the user, and Answers what else it takes for a yes or a no.
	Wording sentences.Wording
	Answers sentences.Answers
	// GuardsDigest is that of the guards file, or "".
	GuardsDigest string
	// Unguarded says which guards and quotas of the guards file name a tool that this agent lacks.
	Unguarded []string

	// Text is the policy in full, as JSON that Restore reads. It holds no credential.
	Text   string
	Digest string
	// Credentials are secrets that were written in the file itself.
	Credentials []string
	// credentialVariables are the variables that the file reads into the place of a credential.
	credentialVariables []string

	byName   map[string]*Tool
	includes []Protected
	// workspacePlace is where the workspace was named.
	workspacePlace string
	// source, dir and options are kept to read the file again once its servers have described their tools.
	source  *yamlfile.Node
	dir     string
	options Options
}

// Tool returns the tool of that name, or nil.
func (a *Agent) Tool(name string) *Tool { return a.byName[name] }

// Offered returns the tools that a model is told of.
func (a *Agent) Offered() []*Tool {
	var offered []*Tool
	for _, t := range a.Tools {
		if !t.Hidden && t.Tier != Forbidden {
			offered = append(offered, t)
		}
	}
	return offered
}

// Database is an entry of `databases`, and where it was written.
type Database struct {
	tool.Database
	Place string
}

// Tier says what a tool can do to the world.
type Tier string

// The tiers.
const (
	Read      Tier = "read"
	Write     Tier = "write"
	Forbidden Tier = "deny"
)

// Verdict is what a rule says of a call.
type Verdict string

// The verdicts.
const (
	Allow Verdict = "allow"
	Ask   Verdict = "ask"
	Deny  Verdict = "deny"
)

// Tool is one entry of `tools`.
type Tool struct {
	Name        string
	Place       string
	Description string
	Tier        Tier
	Trusted     bool
	Hidden      bool
	Idempotent  bool
	Timeout     time.Duration
	Parameters  *schema.Schema
	Returns     exact.Value

	// Imported is the note that `import openapi` keeps for itself, or "".
	Imported string

	// Says is empty in a tool that has no words of its own for a call.
	Says expr.Template
	// Hide has the paths of the fields that no model or customer sees, and OutsideFields those that an outsider can write.
	Hide, OutsideFields []string
	Outward             Outward
	// Audited says that a claim of the reply audit covers the tool.
	Audited bool

	Bind []expr.Binding
	// Lock is nil where the lock is the principal.
	Lock *expr.Expr
	Basis
	Rules  []*Rule
	Guards []*Guard
	Quotas []*Quota
	// Identifies, if set, gives the principal that a result names.
	Identifies *expr.Expr
	Confirm    *Confirm
	// Succeeded and HarmlessWhen, if set, are conditions on a write's result: that it worked, and that its failure changed nothing.
	Succeeded, HarmlessWhen *expr.Expr

	// One of these is set, unless the tier is Forbidden.
	Builtin  string
	Function string
	Caller   bool
	Preview  *Tool
	HTTP     *tool.HTTP
	SQL      *tool.SQL
	Command  *tool.Command
	MCP      *tool.MCP

	// Documents is set for a builtin that reads them.
	Documents *Documents

	// Definition is a digest of what the tool does with its arguments. An approval holds for one definition.
	Definition string
	// FactsSent are the facts that the tool's own templates use, which an approval therefore covers too.
	FactsSent []string

	// env has the tool's facts, and finalArgs is the schema of its arguments once the policy has given its own.
	env       *expr.Env
	finalArgs exact.Value
}

// Rule is one entry of a tool's `rules`.
type Rule struct {
	ID string
	// When is nil in a rule that always holds.
	When *expr.Expr
	Then Verdict
	// AsksUser says that a rule which asks is for the user to answer, and not an approver.
	AsksUser     bool
	Outcome      expr.Template
	Reason       expr.Template
	Set          []expr.Binding
	Violation    bool
	DespiteTaint bool
	// Approvers, if any, are who may answer an ask. People is how many must, or 0 where a typed name will do.
	Approvers []string
	People    int
}

// Uses reports whether any of the rule's expressions names the path.
func (r *Rule) Uses(path string) bool {
	return (r.When != nil && r.When.Uses(path)) || r.Reason.Uses(path) || r.Outcome.Uses(path) || anyUses(r.Set, path)
}

func anyUses(bindings []expr.Binding, path string) bool {
	for _, binding := range bindings {
		if binding.Value.Uses(path) {
			return true
		}
	}
	return false
}
