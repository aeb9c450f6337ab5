package preset

import (
	"net/url"

	"github.com/bridle/bridle/internal/base/pattern"
)

// OpenThought says whether a model's replies begin inside a thought. Some chat templates open <think> for the model,
// and then only the closing tag shows that it was thinking.
type OpenThought int32

// What is known of a model.
const (
	// Unlikely holds until a reply shows otherwise.
	Unlikely OpenThought = iota
	// Possible holds until a reply shows which it is.
	Possible
	Usual
	// Never holds whatever a reply says, so that no user can have the model write the tag, and stop the streaming for all.
	Never
)

var (
	thinkerName = pattern.New(`(?i)\br1\b|qwq|think|reason`)
	// openName matches the families whose weights anybody can serve, with any template, and a name that is a file's or gives a size.
	openName = pattern.New(`(?i)qwen|deepseek|glm|kimi|minimax|mimo|llama|nemotron|stral|gemma|olmo|smol|granite|exaone|ernie|hunyuan|hermes|` +
		`\b(phi|seed|step|oss|local)|distill|gguf|\db\b`)
)

func (p Preset) openThought(name string, base *url.URL) OpenThought {
	isSelfHosted := p.Hosts == nil
	switch {
	case p.Owns(base) && (claudeName().MatchString(name) || gptName().MatchString(name)):
		return Never
	case thinkerName().MatchString(name):
		return Usual
	case isSelfHosted || openName().MatchString(name):
		return Possible
	}
	return Unlikely
}
