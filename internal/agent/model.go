package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/base/texts"
	"github.com/bridle/bridle/internal/base/yamlfile"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/preset"
)

// Script is the provider of the offline stand-in. Its model's name is the path of its file of patterns.
const Script = "script"

const mostStops = 4

// Model is the `model` section.
type Model struct {
	// Config has no Fallback, and its settings still hold their references.
	Config model.Config
	// HasKey says that the file gave an api_key, perhaps an empty one.
	HasKey   bool
	Auth     *credential.Spec
	Prices   *Prices
	Fallback *Model
	Place    string
}

// Prices are what a million tokens cost.
type Prices struct{ Input, CachedInput, Output exact.Decimal }

// Cost is what a reply cost, or Absent if the prices are too extreme to say. The input includes the cached tokens.
func (p *Prices) Cost(input, cached, output int) exact.Value {
	var total exact.Decimal
	cached = min(cached, input)
	for i, tokens := range []int{input - cached, cached, output} {
		millions, _ := exact.DecimalOf(int64(tokens)).Div(exact.DecimalOf(1_000_000)) // which is exact
		part, err := millions.Mul([]exact.Decimal{p.Input, p.CachedInput, p.Output}[i])
		if err == nil {
			total, err = total.Add(part)
		}
		if err != nil {
			return exact.Value{}
		}
	}
	cost, _ := total.Value()
	return cost
}

// Label is "provider/name".
func (m *Model) Label() string { return m.Config.Provider + "/" + m.Config.Name }

func providers() []string { return append(preset.Names(), Script) }

func splitModel(short string) (provider, name string, err error) {
	provider, name, _ = strings.Cut(short, "/")
	if name == "" {
		return "", "", fmt.Errorf("%q names no provider; write PROVIDER/NAME, like openai/gpt-6-luna", short)
	}
	if !slices.Contains(providers(), provider) {
		return "", "", fmt.Errorf("unknown provider %q; %s", provider, texts.Remedy(provider, providers()))
	}
	return provider, name, nil
}

func (l *loader) readModel(n *yamlfile.Node) *Model {
	if n == nil {
		return nil
	}
	m := &Model{Place: n.Place()}
	if n.Kind == exact.Object {
		l.readModelFields(n, m)
	} else {
		var err error
		m.Config.Provider, m.Config.Name, err = splitModel(l.setting(n))
		n.Check(err)
	}
	m.Config.Protocol = cmp.Or(m.Config.Protocol, model.Tools)
	if m.Config.Provider == Script {
		l.agent.includes = append(l.agent.includes, Protected{"the model's script", resolve(l.dir, m.Config.Name)})
	}
	return m
}

func (l *loader) readModelFields(n *yamlfile.Node, m *Model) {
	n.Allow("provider", "name", "base_url", "api_key", "auth", "api", "protocol", "max_tokens", "temperature", "stop", "headers", "extra",
		"timeout", "rate", "context_tokens", "prices", "fallback")
	m.HasKey = n.Get("api_key") != nil
	m.Auth = l.readAuth(n.Get("auth"))
	if m.Auth.IsCaller() {
		n.Get("auth").Failf("`auth: caller` is for an api or a server; give the model a token of its own")
	}
	l.refuseTemplates(n.Get("base_url"), n.Get("api_key"), n.Get("headers"))
	if m.HasKey && m.Auth != nil {
		n.Get("auth").Failf("the model has both api_key and auth; keep one")
	}
	m.Config = model.Config{
		Provider:      n.Require("provider", "openai").OneOf(providers()...),
		Name:          l.setting(n.Require("name", "gpt-6-luna")),
		BaseURL:       l.setting(n.Get("base_url")),
		APIKey:        l.setting(n.Get("api_key")),
		Headers:       l.settings(n.Get("headers")),
		Protocol:      model.Protocol(n.Get("protocol").OneOf(string(model.Tools), string(model.ReAct), string(model.JSON))),
		API:           model.API(n.Get("api").OneOf(string(model.Responses), string(model.Chat))),
		MaxTokens:     n.Get("max_tokens").Int(1, 0),
		Stop:          n.Get("stop").Texts(),
		Extra:         map[string]json.RawMessage{},
		Timeout:       readDuration(n.Get("timeout"), 0),
		Rate:          n.Get("rate").Int(1, 0),
		ContextTokens: n.Get("context_tokens").Int(1, 0),
	}
	if temperature := n.Get("temperature"); temperature != nil {
		m.Config.Temperature = json.Number(temperature.Decimal().String())
	}
	if len(m.Config.Stop) > mostStops {
		n.Get("stop").Failf("stop has %d sequences; servers take at most %d", len(m.Config.Stop), mostStops)
	}
	for _, field := range n.Get("extra").Fields() {
		m.Config.Extra[field.Name] = json.RawMessage(field.Value().String())
	}
	if prices := n.Get("prices").Allow("input", "cached_input", "output"); prices != nil {
		input := prices.Require("input", "0.25")
		m.Prices = &Prices{readAmount(input), readAmount(cmp.Or(prices.Get("cached_input"), input)), readAmount(prices.Require("output", "2"))}
	}
	if m.Fallback = l.readModel(n.Get("fallback")); m.Fallback != nil && m.Fallback.Config.Provider == Script {
		n.Get("fallback").Failf("a script cannot be a fallback; name a real model")
	}
}

// Override returns the model that --model and --base-url make of m, which may be nil.
func (m *Model) Override(short, baseURL string) (*Model, error) {
	if short == "" && baseURL == "" {
		return m, nil
	}
	changed := Model{Place: "--model", Config: model.Config{Protocol: model.Tools}}
	if m != nil {
		changed = *m
	}
	if short != "" {
		provider, name, err := splitModel(short)
		if err != nil {
			return nil, fmt.Errorf("--model: %w", err)
		}
		if c := &changed.Config; provider != c.Provider {
			// One vendor's key is never sent to another.
			c.BaseURL, c.APIKey, c.Headers, c.Extra, c.API = "", "", nil, nil, ""
			changed.HasKey, changed.Auth = false, nil
		}
		if short != changed.Label() {
			changed.Prices = nil
		}
		changed.Config.Provider, changed.Config.Name, changed.Place = provider, name, "--model"
	}
	if baseURL != "" {
		if changed.Config.Provider == "" || changed.Config.Provider == Script {
			return nil, fmt.Errorf("--base-url needs a real model; add --model PROVIDER/NAME")
		}
		if len(secret.Embedded(baseURL)) > 0 {
			return nil, fmt.Errorf("--base-url is recorded, so it cannot hold a credential; use the model's api_key or headers")
		}
		changed.Config.BaseURL = baseURL
	}
	return &changed, nil
}
