package audit

import (
	"embed"
	"math/bits"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
)

//go:embed wording/*.yaml
var wordings embed.FS

// Read reads the agent file's `audit` section, and notes its mistakes on the nodes. The tools are the write tools.
func Read(n *yamlfile.Node, tools []string) *Audit {
	if n == nil {
		return nil
	}
	n.Allow("strict", "claims")
	a := &Audit{Strict: n.Get("strict").Bool()}
	for _, item := range n.Get("claims").Items() {
		c := readClaim(item, tools)
		if c.tool != "" && slices.ContainsFunc(a.claims, func(d *claim) bool { return d.tool == c.tool }) {
			item.Failf("%s has two claims; put its phrases in one", c.tool)
		}
		a.claims = append(a.claims, c)
	}
	if len(a.claims) == 0 && n.Get("strict") == nil {
		n.Failf("audit has no claims, so it would check nothing; add a line like `claims: [{tool: issue_refund, wording: refunds}]`")
	}
	return a
}

func readClaim(n *yamlfile.Node, tools []string) *claim {
	n.Allow("tool", "wording", "amount", "method", "names", "done", "refused", "unrelated", "methods")
	named := n.Require("tool", "issue_refund")
	c := &claim{tool: named.Text(), amount: n.Get("amount").Text(), method: n.Get("method").Text(),
		methods: map[string]methodSet{}, phrases: &lexicon{}}
	if !slices.Contains(tools, c.tool) {
		named.Failf("%q is not a write tool; %s", c.tool, texts.Remedy(c.tool, tools))
	}
	if wording := readWording(n.Get("wording")); wording != nil {
		c.learn(wording)
		n.Get("wording").Check(wording.Err())
	}
	c.learn(n)
	switch {
	case n.Get("wording") == nil && len(n.Get("done").OneOrMore()) == 0:
		n.Failf("the claim has no phrases; add a line like `done: [cancelled]`, or `wording: refunds`")
	case c.method == "" && n.Get("methods") != nil:
		n.Get("methods").Failf("methods are the values of an argument; name it in a line like `method: method`")
	case c.method != "" && len(c.methods) == 0:
		n.Get("method").Failf("the method has no phrases; add a line like `methods: {post: [by post], email: [by email]}`")
	}
	return c
}

// readWording returns the shipped wording that n names.
func readWording(n *yamlfile.Node) *yamlfile.Node {
	files, err := wordings.ReadDir("wording")
	if n == nil || !n.Check(err) {
		return nil
	}
	var known []string
	for _, file := range files {
		known = append(known, strings.TrimSuffix(file.Name(), ".yaml"))
	}
	chosen := n.OneOf(known...)
	if chosen == "" {
		return nil
	}
	text, err := wordings.ReadFile("wording/" + chosen + ".yaml")
	if !n.Check(err) {
		return nil
	}
	wording, err := yamlfile.Parse(chosen, string(text))
	if !n.Check(err) {
		return nil
	}
	return wording
}

// learn adds the phrases of a wording or of a claim, which have the same keys.
func (c *claim) learn(n *yamlfile.Node) {
	c.add(n.Get("names"), meaning{role: name})
	c.add(n.Get("done"), meaning{role: done})
	c.add(n.Get("refused"), meaning{role: refused})
	c.add(n.Get("unrelated"), meaning{role: other})
	for _, value := range n.Get("methods").Fields() {
		c.add(value, meaning{role: name, methods: c.methodOf(value)})
	}
}

// methodOf returns a value's bit. A new value that lists a known one among its phrases is another name for it.
func (c *claim) methodOf(value *yamlfile.Node) methodSet {
	for _, text := range append([]string{value.Name}, value.Texts()...) {
		if bit := c.methods[text]; bit != 0 {
			c.methods[value.Name] = bit
			return bit
		}
	}
	if len(c.methods) >= bits.UintSize {
		value.Failf("there are more than %d methods; list fewer", bits.UintSize)
		return 0
	}
	c.methods[value.Name] = usualMethod << len(c.methods)
	return c.methods[value.Name]
}

func (c *claim) add(list *yamlfile.Node, m meaning) {
	for _, item := range list.OneOrMore() {
		item.Check(c.phrases.add(item.Text(), m))
	}
}
