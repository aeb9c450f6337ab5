// Package preset lists the providers that bridle knows by name. It does no I/O.
package preset

import (
	"slices"

	"github.com/bridle/bridle/internal/base/pattern"
)

// API is the wire format that a provider speaks.
type API int

// The wire formats.
const (
	// OpenAI is Chat Completions or Responses. Azure has its own paths and key header for them.
	OpenAI API = iota
	AzureOpenAI
	// Messages is Anthropic's. Bedrock has its own key header for it, and Vertex its own path too.
	Messages
	BedrockMessages
	VertexMessages
)

// Quirks is a set of ways in which a server departs from the common form of its API.
type Quirks uint32

// The quirks. A preset lists those that are known of its vendor; a client learns others from refusals.
const (
	// CompletionTokens calls the output limit max_completion_tokens.
	CompletionTokens Quirks = 1 << iota
	NoStreamOptions
	NoStop
	// NoSchema cannot hold a streamed reply to a schema whose root is a choice, and NoJSONMode not even to JSON.
	NoSchema
	NoJSONMode
	// ShortIDs takes call ids of exactly nine letters and digits.
	ShortIDs
	// NoUserAfterResult wants an assistant message between a result and a user message.
	NoUserAfterResult
	// NeedsReasoning wants reasoning_content on every assistant message once tools are in play, whoever wrote it.
	NeedsReasoning
	// NoReasoning refuses reasoning that is sent back.
	NoReasoning
	// ReasoningField takes its reasoning back as reasoning, and ThinkingPart as a part of the content.
	ReasoningField
	ThinkingPart
	// NeedsSignature wants a thought signature on the first call of every step.
	NeedsSignature
	// SplitsReasoning returns reasoning in a form that can be sent back only if asked with reasoning_split.
	SplitsReasoning
	// UsesResponses speaks Responses in place of Chat Completions.
	UsesResponses
	// NoInclude refuses a request for encrypted reasoning.
	NoInclude
	// PlainSchemas takes only the simplest keywords in a tool's schema.
	PlainSchemas
	// NoPastThinking refuses a history's reasoning, and NoThinking to think on from a history without it.
	// They are true of one request, not of a server.
	NoPastThinking
	NoThinking
)

// Has reports whether q includes any of quirks.
func (q Quirks) Has(quirks Quirks) bool { return q&quirks != 0 }

// Preset is what it takes to reach one provider.
type Preset struct {
	Name string
	// BaseURL is empty where each customer has their own: see Address.
	BaseURL string
	// Hosts matches the vendor's own.
	Hosts pattern.Lazy
	// KeyVariable is the vendor's usual variable for the key, and empty for a server that needs none.
	KeyVariable string
	// GoogleVariable names, in place of a key, a file of Google credentials.
	GoogleVariable string
	API            API
	Quirks         Quirks
}

const (
	azure   = "azure"
	bedrock = "bedrock"
	vertex  = "vertex"
)

var presets = []Preset{
	{Name: "openai", BaseURL: "https://api.openai.com/v1", KeyVariable: "OPENAI_API_KEY",
		Hosts: openAIHosts, Quirks: CompletionTokens | NoSchema},
	{Name: "anthropic", BaseURL: "https://api.anthropic.com/v1", KeyVariable: "ANTHROPIC_API_KEY",
		Hosts: hosts(`api\.anthropic\.com`), API: Messages},
	{Name: azure, KeyVariable: "AZURE_OPENAI_API_KEY", Hosts: azureHosts, API: AzureOpenAI, Quirks: CompletionTokens | NoSchema},
	{Name: bedrock, KeyVariable: "AWS_BEARER_TOKEN_BEDROCK", Hosts: bedrockHosts, Quirks: CompletionTokens | NoSchema},
	{Name: vertex, GoogleVariable: "GOOGLE_APPLICATION_CREDENTIALS", Hosts: vertexHosts},
	{Name: "groq", BaseURL: "https://api.groq.com/openai/v1", KeyVariable: "GROQ_API_KEY",
		Hosts: hosts(`api\.groq\.com`), Quirks: CompletionTokens | NoReasoning | NoStreamOptions | NoSchema},
	{Name: "deepseek", BaseURL: "https://api.deepseek.com", KeyVariable: "DEEPSEEK_API_KEY",
		Hosts: hosts(`api\.deepseek\.com`), Quirks: NeedsReasoning | NoSchema},
	{Name: "glm", BaseURL: "https://api.z.ai/api/paas/v4", KeyVariable: "ZAI_API_KEY",
		Hosts: hosts(`api\.z\.ai|open\.bigmodel\.cn`), Quirks: NoSchema},
	{Name: "minimax", BaseURL: "https://api.minimax.io/v1", KeyVariable: "MINIMAX_API_KEY",
		Hosts: hosts(`api\.minimax\.io|api\.minimaxi\.com`), Quirks: CompletionTokens | SplitsReasoning | NoSchema},
	{Name: "mimo", BaseURL: "https://api.xiaomimimo.com/v1", KeyVariable: "MIMO_API_KEY",
		Hosts: hosts(`[\w-]+\.xiaomimimo\.com`), Quirks: CompletionTokens | NeedsReasoning | NoSchema},
	{Name: "gemini", BaseURL: "https://generativelanguage.googleapis.com/v1beta/openai", KeyVariable: "GEMINI_API_KEY",
		Hosts: hosts(`generativelanguage\.googleapis\.com`), Quirks: NeedsSignature},
	{Name: "mistral", BaseURL: "https://api.mistral.ai/v1", KeyVariable: "MISTRAL_API_KEY",
		Hosts: hosts(`(api|codestral)\.mistral\.ai`), Quirks: ShortIDs | NoUserAfterResult | NoStreamOptions | ThinkingPart},
	{Name: "openrouter", BaseURL: "https://openrouter.ai/api/v1", KeyVariable: "OPENROUTER_API_KEY",
		Hosts: hosts(`(\w+\.)?openrouter\.ai`)},
	{Name: "ollama", BaseURL: "http://localhost:11434/v1", Quirks: ReasoningField},
	{Name: "llamacpp", BaseURL: "http://127.0.0.1:8080/v1"},
	{Name: "vllm", BaseURL: "http://localhost:8000/v1", Quirks: ReasoningField},
}

// Find returns the preset of that name.
func Find(name string) (Preset, bool) {
	i := slices.IndexFunc(presets, func(p Preset) bool { return p.Name == name })
	if i < 0 {
		return Preset{}, false
	}
	return presets[i], true
}

// Names lists the presets.
func Names() []string {
	names := make([]string, len(presets))
	for i, p := range presets {
		names[i] = p.Name
	}
	return names
}
