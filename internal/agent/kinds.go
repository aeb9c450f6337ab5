package agent

import (
	"maps"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/sqltext"
)

var kindKeys = []string{"builtin", "http", "sql", "command", "mcp", "preview", "function", "caller"}

func checkOneKind(n *yamlfile.Node, t *Tool) {
	kinds := slices.DeleteFunc(slices.Clone(kindKeys), func(key string) bool { return n.Get(key) == nil })
	switch {
	case len(kinds) == 0 && t.Tier != Forbidden:
		n.Failf("%s does not say what it runs; add one of %s", t.Name, strings.Join(kindKeys, ", "))
	case len(kinds) > 1:
		n.Get(kinds[1]).Failf("%s has both %s and %s; keep one", t.Name, kinds[0], kinds[1])
	}
	for _, key := range []string{"env", "harmless_exits"} {
		if n.Get("command") == nil {
			n.Get(key).Failf("%s belongs to a command; remove it", key)
		}
	}
}

// readOwnSignature returns the signature that a builtin, a Go function or an MCP tool brings, and an empty one for another kind.
func (l *loader) readOwnSignature(n *yamlfile.Node, t *Tool) tool.Signature {
	if n.Get("mcp") != nil {
		return l.readMCP(n, t)
	}
	if caller := n.Get("caller"); caller != nil {
		if t.Caller = caller.Bool(); !t.Caller {
			caller.Failf("caller can only be true; remove it, and say what bridle runs for %s", t.Name)
		}
		if t.Idempotent {
			n.Get("idempotent").Failf("a permit is given once, so the caller's function is never run again; remove idempotent, or add `confirm`")
		}
	}
	if named := n.Get("function"); named != nil {
		t.Function = named.Text()
		signature, given := l.Functions[t.Function]
		switch {
		case given:
		case l.AnyFunction:
			signature.Parameters = anyParameters
		case len(l.Functions) == 0:
			named.Failf("%s is a Go function; run this agent from the program that passes it to bridle.Load", t.Function)
		default:
			named.Failf("the program gave no function %q; %s", t.Function,
				texts.Remedy(t.Function, slices.Sorted(maps.Keys(l.Functions))))
		}
		return signature
	}
	named := n.Get("builtin")
	if named == nil {
		return tool.Signature{}
	}
	t.Builtin = named.OneOf(slices.Sorted(maps.Keys(l.Builtins))...)
	signature := l.Builtins[t.Builtin]
	t.Idempotent = t.Idempotent || t.HandsOff() // It touches no backend, so a crash need leave nobody in doubt.
	if signature.Writes && t.Tier == Read {
		n.Get("tier").Failf("%s changes things; give it `tier: write`", t.Builtin)
	}
	if signature.NeedsWorkspace && l.agent.Workspace == "" && t.Tier != Forbidden {
		named.Failf("%s works inside a workspace; add a line like `workspace: files` at the top", t.Builtin)
	}
	if signature.NeedsDocuments && t.Tier != Forbidden {
		if t.Documents = l.agent.Documents; t.Documents == nil {
			named.Failf("%s reads the agent's documents; add a line like `documents: {path: docs}` at the top", t.Builtin)
		}
		if t.Tier == Write {
			n.Get("tier").Failf("%s changes nothing; give it `tier: read`", t.Builtin)
		}
		t.Timeout = readDuration(n.Get("timeout"), l.agent.Limits.Time) // The first call may have a large folder to index.
	}
	return signature
}

// readKind reads the settings of the kinds that have some. Their templates see the final arguments.
func (l *loader) readKind(n *yamlfile.Node, t *Tool, env *expr.Env) {
	if settings := n.Get("http"); settings != nil {
		l.readHTTP(settings, t, env)
	}
	if settings := n.Get("sql"); settings != nil {
		t.SQL = l.readSQL(settings, t.finalArgs)
	}
	if n.Get("command") != nil {
		t.Command = l.readCommand(n)
	}
}

func (l *loader) readHTTP(n *yamlfile.Node, t *Tool, env *expr.Env) {
	n.Allow("api", "method", "url", "query", "headers", "body", "styles", "harmless")
	spec := &tool.HTTP{Method: "GET", Harmless: readCodes(n.Get("harmless"))}
	if t.Parameters != nil {
		spec.FromPolicy = t.finalArgs.Get("properties").Without(t.Parameters.Source.Get("properties").Names()...).Names()
	}
	if t.Tier == Write {
		n.Require("method", "POST")
	}
	if method := n.Get("method"); method != nil {
		methods := []string{"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE"}
		if spec.Method = strings.ToUpper(method.Text()); !slices.Contains(methods, spec.Method) {
			method.OneOf(methods...)
		}
		if t.Tier == Read && slices.Contains(methods[3:], spec.Method) {
			method.Failf("%s changes things; give %s `tier: write`", spec.Method, t.Name)
		}
	}
	url := n.Require("url", "https://shop.example/orders")
	address := l.setting(url)
	if spec.API = l.apiNamed(n.Get("api")); spec.API != nil {
		entry := l.apis.Get(spec.API.Name)
		checkUnderAPI(n, entry)
		address = strings.TrimSuffix(spec.API.URL, "/") + address
		l.readQueryAndHeaders(entry, t, spec, env)
	}
	var err error
	spec.URL, err = env.Template(address)
	url.Check(err)
	l.refuseTokenIn(url, spec.URL.Expressions())
	l.noteQueryAndHeaders(n)
	l.noteVariables("", n.Value())
	l.readQueryAndHeaders(n, t, spec, env)
	if body := n.Get("body"); body != nil {
		spec.Body = readTree(body, env)
	}
	spec.Styles = readStyles(n, spec)
	for _, fact := range t.Facts {
		if sends(spec, fact.Name) {
			t.FactsSent = append(t.FactsSent, fact.Name)
		}
	}
	t.HTTP = spec
}

// noteQueryAndHeaders finds the credentials in a tool's `http`, or in an entry of `apis`.
func (l *loader) noteQueryAndHeaders(n *yamlfile.Node) {
	for _, field := range slices.Concat(n.Get("query").Fields(), n.Get("headers").Fields()) {
		l.noteVariables(field.Name, field.Value())
		if field.Kind == exact.String {
			l.setting(field)
		}
	}
}

func (l *loader) readQueryAndHeaders(n *yamlfile.Node, t *Tool, spec *tool.HTTP, env *expr.Env) {
	read := func(section *yamlfile.Node) []expr.Binding {
		bindings := readBindings(section, env)
		for _, binding := range bindings {
			l.refuseTokenTemplate(section.Get(binding.Name), binding.Value, t)
		}
		return bindings
	}
	spec.Query, spec.Headers = append(spec.Query, read(n.Get("query"))...), append(spec.Headers, read(n.Get("headers"))...)
}

func (l *loader) readSQL(n *yamlfile.Node, args exact.Value) *tool.SQL {
	n.Allow("database", "run", "one", "must_change", "json")
	var databases []string
	for _, database := range l.agent.Databases {
		databases = append(databases, database.Name)
	}
	spec := &tool.SQL{
		Database:   n.Require("database", "shop").OneOf(databases...),
		One:        n.Get("one").Bool(),
		MustChange: n.Get("must_change").Bool(),
		JSON:       n.Get("json").Texts(),
	}
	spec.NeedNotChange = n.Get("must_change") != nil && !spec.MustChange
	run := n.Require("run", "SELECT * FROM orders WHERE id = :order_id")
	if len(run.OneOrMore()) == 0 {
		run.Failf("run is empty; give it a statement")
	}
	known := args.Get("properties")
	for _, text := range run.OneOrMore() {
		statements, err := sqltext.Parse(text.Text())
		text.Check(err)
		if strings.Contains(text.Text(), "{{") {
			text.Failf("SQL is never filled in from a template; write an argument as :name")
		}
		for _, statement := range statements {
			for _, name := range statement.Parameters {
				if !known.Has(name) && expr.ListsAllFields(args) {
					text.Failf("there is no argument %q; %s", name, texts.Remedy(name, known.Names()))
				}
			}
		}
		spec.Statements = append(spec.Statements, statements...)
	}
	return spec
}

func (l *loader) readCommand(n *yamlfile.Node) *tool.Command {
	spec := &tool.Command{Dir: l.dir, Env: l.settings(n.Get("env")), Harmless: readCodes(n.Get("harmless_exits"))}
	l.refuseTemplatesInEnv(n.Get("env"))
	argv := n.Get("command")
	if argv.Kind != exact.Array || len(argv.Items()) == 0 {
		argv.Failf("no shell reads a command; write it as a list, like [python3, refund.py]")
		return spec
	}
	for i, word := range argv.Items() {
		if i > 0 {
			l.noteFlagValue(spec.Argv[i-1], word.Text())
		}
		if spec.Argv = append(spec.Argv, l.setting(word)); strings.Contains(word.Text(), "{{ args") {
			word.Failf("a command line is never filled in; the program gets the arguments as JSON on standard input")
		}
	}
	return spec
}

func readCodes(n *yamlfile.Node) []int {
	var codes []int
	for _, code := range n.OneOrMore() {
		codes = append(codes, code.Int(1, 0))
	}
	return codes
}
