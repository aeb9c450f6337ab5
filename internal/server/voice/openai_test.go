package voice

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/test/testkit"
)

// DropSpeaker leaves v as it is at OpenAI's own address, which a test cannot use.
func DropSpeaker(v *Voice) { v.config.Speaker = "" }

func anyKey(string) string { return "key" }

func TestOpenAIItselfHearsAndDoesNotSpeak(t *testing.T) {
	for _, address := range []string{"", "https://api.openai.com/v1", "https://EU.api.openai.com:443/v1"} {
		v, err := New(Config{Provider: "openai", URL: address}, anyKey)
		testkit.Check(t, err)
		testkit.Equal(t, v.config.Transcriber+"|"+v.config.Speaker, "gpt-transcribe|")
		testkit.Contains(t, v.Notice(), "text alone", "--voice deepgram")
	}
	for _, config := range []Config{{Provider: "deepgram"}, {Provider: "openai", Speaker: "named"}, {Provider: "openai", URL: "https://myapi.openai.com.example"}} {
		v, err := New(config, anyKey)
		testkit.Check(t, err)
		testkit.Equal(t, v.Notice(), "")
	}
}

func TestEachKindOfServerIsSentItsOwnFields(t *testing.T) {
	const (
		current = "languages%5B%5D=de&model=gpt-transcribe&response_format=json"
		whisper = "language=de&model=whisper-1&response_format=verbose_json"
		named   = "language=de&model=ears&response_format=json"
		plain   = `{"text": "Hallo"}`
		noise   = `{"text": "you", "segments": [{"no_speech_prob": 0.94}]}`
		bad     = "a recording that cannot be read"
	)
	for name, c := range map[string]struct {
		transcriber string
		// answers is by form. Any other form names an unknown model.
		answers map[string]string
		// sent is for two recordings.
		sent []string
		err  error
	}{
		"OpenAI behind a proxy":       {"", map[string]string{current: `{"text": "Hallo", "languages": []}`}, []string{current, current}, nil},
		"a proxy that drops fields":   {"", map[string]string{current: plain}, []string{current, whisper, current, whisper}, nil},
		"Whisper by its name alone":   {"", map[string]string{whisper: plain}, []string{current, whisper, whisper}, nil},
		"Whisper by any name":         {"", map[string]string{current: `{"text": "you"}`, whisper: noise}, []string{current, whisper, whisper}, ErrSilence},
		"a bad recording for Whisper": {"", map[string]string{whisper: bad}, []string{current, whisper, current, whisper}, ErrUnreadable},
		"a bad recording for OpenAI":  {"", map[string]string{current: bad}, []string{current, whisper, current, whisper}, ErrUnreadable},
		"OpenAI's, named":             {"gpt-transcribe", map[string]string{current: plain}, []string{current, current}, nil},
		"a named one that is unknown": {"ears", map[string]string{whisper: plain}, []string{named, named}, refusal{400, "model_not_found"}},
	} {
		t.Run(name, func(t *testing.T) {
			var sent []string
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				testkit.Equal(t, r.ParseMultipartForm(1<<20), nil)
				sent = append(sent, r.PostForm.Encode())
				switch answer := c.answers[r.PostForm.Encode()]; answer {
				case "":
					http.Error(w, `{"error": {"code": "model_not_found"}}`, http.StatusBadRequest)
				case bad:
					http.Error(w, bad, http.StatusBadRequest)
				default:
					fmt.Fprint(w, answer)
				}
			}))
			defer server.Close()
			v, err := New(Config{Provider: "openai", URL: server.URL, Transcriber: c.transcriber, Language: "de"}, anyKey)
			testkit.Check(t, err)
			for range 2 {
				text, err := v.Transcribe(t.Context(), Audio{Type: "audio/ogg", extension: "ogg"})
				testkit.Equal(t, errors.Is(err, c.err), true)
				testkit.Equal(t, errors.Is(err, ErrUnreadable), errors.Is(c.err, ErrUnreadable))
				testkit.Equal(t, text == "Hallo", c.err == nil)
			}
			testkit.Equal(t, strings.Join(sent, "\n"), strings.Join(c.sent, "\n"))
		})
	}
}
