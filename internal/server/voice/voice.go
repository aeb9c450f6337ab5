// Package voice turns speech into text and text into speech, through a provider. It keeps no audio.
package voice

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/base/texts"
)

// ownKeyVariable is the key of a server at another address than the vendor's, which must not see the vendor's key.
const ownKeyVariable = "BRIDLE_VOICE_KEY"

// Config names a provider. Any other field that is "" takes the provider's default.
type Config struct {
	Provider, URL string
	// Transcriber and Speaker are models, and Name is the speaker's voice.
	Transcriber, Speaker, Name string
	Language                   string
}

type provider struct {
	defaults            Config
	keyVariable, scheme string
	// notice says why it has no default speaker.
	notice string
	// longest is the most characters that it speaks at once.
	longest    int
	transcribe func(*Voice, context.Context, Audio) (string, error)
	speak      func(*Voice, context.Context, string) ([]byte, error)
}

// Voice hears and speaks.
type Voice struct {
	config   Config
	provider provider
	base     *url.URL
	key      string
	// hasWhisper is set once a compatible server has turned out to be one of Whisper's.
	hasWhisper atomic.Bool
}

// New checks a configuration, and reads its key with getenv.
func New(config Config, getenv func(string) string) (*Voice, error) {
	providers := map[string]provider{"deepgram": deepgram(), "openai": openAI(config.URL)}
	p, known := providers[config.Provider]
	if !known {
		return nil, fmt.Errorf("--voice has no provider %q; %s", config.Provider, texts.Remedy(config.Provider, slices.Sorted(maps.Keys(providers))))
	}
	variable := p.keyVariable
	if config.URL != "" {
		variable = ownKeyVariable
	}
	key := strings.TrimSpace(getenv(variable))
	switch {
	case key == "" && config.URL == "":
		return nil, fmt.Errorf("--voice %s needs the environment variable %s; export it, or put it in a file for --env-file", config.Provider, variable)
	case strings.ContainsFunc(key, unicode.IsControl):
		return nil, fmt.Errorf("%s holds a control character; set it to the key alone", variable)
	case config.Name != "" && p.defaults.Name == "":
		return nil, fmt.Errorf("each voice of %s is a model; name it with --voice-speaker, and not --voice-name", config.Provider)
	}
	config.Transcriber, config.Speaker = cmp.Or(config.Transcriber, p.defaults.Transcriber), cmp.Or(config.Speaker, p.defaults.Speaker)
	config.Name = cmp.Or(config.Name, p.defaults.Name)
	base, err := outbound.ParseURL("--voice-url", cmp.Or(config.URL, p.defaults.URL))
	if err != nil {
		return nil, err
	}
	return &Voice{config: config, provider: p, base: base, key: key}, nil
}

// Notice says why answers will not be spoken, or is "" if they will.
func (v *Voice) Notice() string {
	if v.config.Speaker != "" {
		return ""
	}
	return v.provider.notice
}

// Why a recording gives no transcript.
var (
	ErrSilence    = errors.New("no speech was heard in the recording; check the microphone, and try again")
	ErrUnreadable = errors.New("the speech provider could not read the recording; record it again")
)

// wordless is a transcript of punctuation, and of notes such as [BLANK_AUDIO] or (wind).
var wordless = pattern.New(`^(\[[^\]]*\]|\([^)]*\)|[^\pL\pN])*$`)

// Transcribe returns what was said.
func (v *Voice) Transcribe(ctx context.Context, audio Audio) (string, error) {
	text, err := v.provider.transcribe(v, ctx, audio)
	switch {
	case blamesInput(err):
		return "", fmt.Errorf("%w: %w", ErrUnreadable, err)
	case err != nil:
		return "", err
	case wordless().MatchString(text):
		return "", ErrSilence
	}
	return strings.TrimSpace(text), nil
}

// Why a text is not spoken. A long one is never cut, since its first half can say the opposite of the whole.
var (
	ErrTooLong   = errors.New("the answer is too long to be spoken")
	ErrNoSpeaker = errors.New("this server's speech provider only transcribes, so the answer is in text alone")
)

// Speak returns text as speech.
func (v *Voice) Speak(ctx context.Context, text string) (Audio, error) {
	if v.config.Speaker == "" {
		return Audio{}, ErrNoSpeaker
	}
	if utf8.RuneCountInString(text) > v.provider.longest {
		return Audio{}, ErrTooLong
	}
	data, err := v.provider.speak(v, ctx, text)
	if err != nil {
		return Audio{}, err
	}
	audio, ok := identify(data)
	if !ok {
		return Audio{}, errors.New("the provider's answer is not audio")
	}
	return audio, nil
}
