package policy

import (
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/agent"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/core/event"
)

// This file finds out what a value carries to the model. It works an expression out a second time, with the outside
// text or the hidden values taken away. If the result is the same, it carries none of them, however the expression is written.

// withheld stands in a sentence for a value that its reader must not learn.
const withheld = "…"

// frame is a scope, and what went into it.
type frame struct {
	scope *expr.Scope
	args  exact.Value
	// These name those of args that hold outside text, any hidden value, and that of a hidden field.
	outsideArgs, hiddenArgs, fieldArgs []string
	// madeUp has the texts in args that a tainted model chose.
	madeUp map[string][]exact.Value
	facts  []*agent.Fact
	lets   []agent.Let
}

// evaluator is an expression, or a tree of templates.
type evaluator interface {
	Eval(*expr.Scope) (exact.Value, error)
}

func (j *judge) carriesOutsideText(x evaluator, value exact.Value, in *frame) bool {
	return couldHoldWords(value) && differs(x, value, j.scopeWithout(in, in.outsideArgs, j.withoutOutsideText))
}

func (j *judge) carriesHidden(x evaluator, value exact.Value, in *frame) bool {
	return differs(x, value, j.scopeWithout(in, in.hiddenArgs, withoutHiddenTools))
}

func (j *judge) carriesHiddenField(x evaluator, value exact.Value, in *frame) bool {
	return j.agent.HidesFields && differs(x, value, j.scopeWithout(in, in.fieldArgs, withoutHiddenFields))
}

func differs(x evaluator, value exact.Value, scope *expr.Scope) bool {
	other, err := x.Eval(scope)
	return err != nil || !other.Equal(value)
}

// couldHoldWords is false for values in which an outsider cannot hide an instruction.
func couldHoldWords(v exact.Value) bool {
	return v.Kind == exact.String || v.Kind == exact.Object || slices.ContainsFunc(v.Items, couldHoldWords)
}

// sendsOutsideText reports whether the policy puts outside text into the call's request.
func (j *judge) sendsOutsideText() bool {
	if len(j.outsideArgs) > 0 || len(j.tool.FactsSent) == 0 || j.ruling.ThenDenied != nil {
		return len(j.outsideArgs) > 0
	}
	in := j.finalFrame()
	return slices.ContainsFunc(j.tool.HTTP.Expressions(), func(x *expr.Expr) bool {
		value, err := x.Eval(in.scope)
		return err == nil && j.carriesOutsideText(x, value, in)
	})
}

// noteOutsideArguments marks a fact that is fetched with outside text, since even a trusted backend may give that back.
func (j *judge) noteOutsideArguments(fact *agent.Fact, x evaluator, value exact.Value, in *frame) {
	if fact.Tool.Trusted && len(in.facts)+len(in.outsideArgs) > 0 && j.carriesOutsideText(x, value, in) {
		j.outsideFacts = withName(j.outsideFacts, fact.Key, true)
	}
}

// A filter takes a part out of a fact.
type filter func(fact *agent.Fact, result exact.Value) exact.Value

func (j *judge) withoutOutsideText(fact *agent.Fact, result exact.Value) exact.Value {
	source := fact.Tool
	if !source.Trusted || slices.Contains(j.outsideFacts, fact.Key) || (len(source.OutsideFields) > 0 && result.Kind == exact.String) {
		return exact.NullValue()
	}
	rest, _ := result.Split(source.OutsideFields)
	return rest
}

func withoutHiddenFields(fact *agent.Fact, result exact.Value) exact.Value {
	if IsUnreadable(result, fact.Tool.Hide) {
		return exact.NullValue()
	}
	rest, _ := result.Split(fact.Tool.Hide)
	return rest
}

// IsUnreadable reports whether a result is text that names a hidden field. Such a field cannot be taken out, so all is withheld.
func IsUnreadable(result exact.Value, hide []string) bool {
	return namesHiddenField(result, hide) || slices.ContainsFunc(wrappedByMCP(result), func(part exact.Value) bool {
		_, hidden := part.Split(hide)
		return len(hidden) > 0 || namesHiddenField(part, hide)
	})
}

// wrappedByMCP returns the parts of a result in which an MCP server may have put a tool's own answer: the blocks and structured content
// of one that is not all text, or the `result` in which an SDK wraps what is not an object. No path leads into them.
func wrappedByMCP(result exact.Value) []exact.Value {
	var parts []exact.Value
	for _, block := range result.Get("content").Items {
		if block.Has("type") {
			parts = append(parts, block.Get("text"), block.Get("resource").Get("text"))
		}
	}
	if result.Has("structuredContent") {
		parts = append(parts, result.Get("structuredContent"), result.Get("structuredContent").Get("result"))
	}
	if len(result.Fields) == 1 && result.Has("result") {
		parts = append(parts, result.Get("result"))
	}
	return parts
}

func namesHiddenField(result exact.Value, hide []string) bool {
	return result.Kind == exact.String && slices.ContainsFunc(hide, func(path string) bool {
		steps := exact.PathSteps(path)
		last := steps[len(steps)-1]
		return last == "*" || strings.Contains(result.Text, last)
	})
}

func withoutHiddenTools(fact *agent.Fact, result exact.Value) exact.Value {
	if fact.Tool.Hidden {
		return exact.NullValue()
	}
	return withoutHiddenFields(fact, result)
}

// scopeWithout is a frame's scope less those arguments, with its facts filtered.
func (j *judge) scopeWithout(in *frame, args []string, keep filter) *expr.Scope {
	scope := in.scope.Clone()
	scope.SetLazy("args", func() exact.Value { return in.args.Without(args...) })
	if j.ShownHistory != nil {
		scope.SetLazy("run", func() exact.Value { return j.runValue(j.ShownHistory) })
	}
	for _, fact := range in.facts {
		scope.SetLazy(fact.Name, func() exact.Value { return keep(fact, j.ruling.Facts.Get(fact.Key)) })
	}
	for _, let := range in.lets {
		scope.Let(let.Name, let.Value)
	}
	return scope
}

// sentence is a template that has been filled in.
type sentence struct {
	// shown lacks what the model must not learn.
	whole, shown string
	// quotes says that it holds outside text.
	quotes bool
}

// fill fills a template in. A hidden tool's value is shown, since the file put it there, unless the words are for an approver.
func (j *judge) fill(template expr.Template, in *frame, forApprover bool) (sentence, error) {
	var s sentence
	for _, part := range template {
		s.whole += part.Literal
		s.shown += part.Literal
		if part.Expr == nil {
			continue
		}
		value, err := part.Expr.Eval(in.scope)
		if err != nil {
			return sentence{}, err
		}
		s.whole += value.Plain()
		if j.carriesHiddenField(part.Expr, value, in) || (forApprover && j.carriesHidden(part.Expr, value, in)) {
			s.shown += withheld
			continue
		}
		s.shown += value.Plain()
		s.quotes = s.quotes || j.carriesOutsideText(part.Expr, value, in)
	}
	return s, nil
}

// say fills the tool's `says` in. If that fails, the call is described by its arguments, which hides nothing.
func (j *judge) say() {
	if len(j.tool.Says) == 0 || j.ruling.ThenDenied != nil {
		return
	}
	s, err := j.fill(j.tool.Says, j.finalFrame(), false)
	if err != nil {
		return
	}
	j.ruling.Says = event.Saying{Text: s.shown, Quotes: s.quotes}
	for _, name := range j.ruling.Args.Names() {
		if slices.ContainsFunc(j.tool.Says, func(p expr.Part) bool { return p.Expr != nil && strings.TrimSpace(p.Expr.Source) == "args."+name }) {
			j.ruling.Says.Whole = append(j.ruling.Says.Whole, name)
		}
	}
}
