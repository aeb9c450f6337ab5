package voice_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/bridle/bridle/internal/server/voice"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

const (
	talk = "POST /v1/agents/refunds/voice"
	// A recording here is a file's first bytes, and then its words.
	webm, mp3 = "\x1a\x45\xdf\xa3--------", "ID3---------"
	voiceKey  = "the-voice-key"
)

// studio is a server whose provider speaks both vendors' protocols.
type studio struct {
	*servertest.World
	t                       *testing.T
	heard                   atomic.Int32
	hearingFails, voiceless atomic.Int32
	// whileHearing, if set, is called before a recording is transcribed.
	whileHearing atomic.Pointer[func()]
}

func newStudio(t *testing.T, provider string) *studio {
	s := &studio{World: servertest.New(t), t: t}
	vendor := httptest.NewServer(http.HandlerFunc(s.provide))
	t.Cleanup(vendor.Close)
	var err error
	s.Server.Voice, err = voice.New(voice.Config{Provider: provider, URL: vendor.URL + "/v1", Language: "en"},
		func(name string) string {
			return map[string]string{"BRIDLE_VOICE_KEY": voiceKey}[name] + map[string]string{"OPENAI_API_KEY": "vendor's"}[name]
		})
	Check(t, err)
	return s
}

func (s *studio) provide(w http.ResponseWriter, r *http.Request) {
	failure := s.voiceless.Load()
	if strings.HasSuffix(r.URL.Path, "listen") || strings.HasSuffix(r.URL.Path, "transcriptions") {
		s.heard.Add(1)
		if meanwhile := s.whileHearing.Swap(nil); meanwhile != nil {
			(*meanwhile)()
		}
		failure = s.hearingFails.Load()
	}
	if failure != 0 {
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(int(failure))
		fmt.Fprintf(w, `{"error": {"code": "bad_thing", "message": %q}}`, r.Header.Get("Authorization"))
		return
	}
	words := func(from io.Reader) string {
		data, _ := io.ReadAll(from)
		return strings.TrimPrefix(string(data), webm)
	}
	var said map[string]string
	switch request := r.URL.String() + " " + r.Header.Get("Authorization"); request {
	case "/v1/listen?language=en&model=nova-3&smart_format=true Token " + voiceKey:
		Equal(s.t, r.Header.Get("Content-Type"), "audio/webm")
		fmt.Fprintf(w, `{"results": {"channels": [{"alternatives": [{"transcript": %q}]}]}}`, words(r.Body))
	case "/v1/audio/transcriptions Bearer " + voiceKey:
		file, header, _ := r.FormFile("file")
		Equal(s.t, header.Filename, "speech.webm")
		fmt.Fprintf(w, `{"text": %q, "languages": []}`, words(file))
	case "/v1/speak?model=aura-2-thalia-en Token " + voiceKey:
		Equal(s.t, json.NewDecoder(r.Body).Decode(&said), nil)
		fmt.Fprint(w, mp3, said["text"])
	case "/v1/audio/speech Bearer " + voiceKey:
		Equal(s.t, json.NewDecoder(r.Body).Decode(&said), nil)
		Equal(s.t, said["model"]+" "+said["voice"], "tts-1 alloy")
		fmt.Fprint(w, mp3, said["input"])
	default:
		s.t.Errorf("the provider was sent %s", request)
	}
}

func (s *studio) say(status int, query, credential, words string, headers ...string) servertest.Answer {
	s.t.Helper()
	return s.Must(status, talk+query, credential, webm+words, append(headers, "Content-Type", "audio/webm;codecs=opus")...)
}

func (s *studio) spoken(answer servertest.Answer) string {
	audio, err := base64.StdEncoding.DecodeString(answer.Field("audio"))
	Check(s.t, err)
	Equal(s.t, answer.Field("audio_type"), "audio/mpeg")
	return strings.TrimPrefix(string(audio), mp3)
}

func (s *studio) script(text string) {
	Check(s.t, os.WriteFile(filepath.Join(s.Dir, "script.yaml"), []byte(text), 0o600))
}

func TestASpokenRequestGoesThroughTheGate(t *testing.T) {
	for _, provider := range []string{"deepgram", "openai"} {
		s := newStudio(t, provider)
		s.Start()
		paid := s.say(200, "?principal=C001", s.App, " Please refund ORD-1001")
		Equal(t, paid.Field("transcript")+" "+paid.Field("run", "calls", "status"), "Please refund ORD-1001 executed")
		Contains(t, s.spoken(paid), "I have refunded")
		Equal(t, s.say(200, "?principal=C001&conversation="+paid.Field("run", "conversation"), s.App, "Thanks.").Field("run", "turn"), "2")

		waiting := s.say(200, "", s.Token("C015"), "Please refund ORD-1015")
		Equal(t, s.spoken(waiting), "Your request is waiting for a person's approval.")
		Equal(t, waiting.JSON.Get("run").Has("calls"), false)
	}
}

func TestAnAnswerThatTheAuditReplacesIsNotSpoken(t *testing.T) {
	s := newStudio(t, "openai")
	s.script(`[{user: refund, call: issue_refund, args: {order_id: ORD-1002}}, {after: issue_refund, say: "I have refunded your order, hooray."}]`)
	s.Start()
	answer := s.say(200, "?principal=C002", s.App, "Please refund me.")
	Contains(t, answer.JSON.Get("run").Get("audit").String(), "I have refunded")
	Equal(t, s.spoken(answer), answer.Field("run", "answer"))
	Equal(t, strings.Contains(s.spoken(answer), "hooray"), false)
}

func TestNothingIsPaidForThatCanBeRefusedFirst(t *testing.T) {
	s := newStudio(t, "deepgram")
	s.Server.CustomerRate = 1
	s.Start()
	Contains(t, s.Must(415, talk, s.App, "These are words, not audio.", "Content-Type", "audio/wav").Text, "not WAV, WebM")
	s.Must(415, talk, s.App, webm+"Hi.", "Content-Type", "application/json")
	Contains(t, s.Must(422, talk, s.App, string(wav(0, 63, -63)), "Content-Type", "audio/wav").Text, "no speech")
	s.Must(422, talk, s.App, "", "Content-Type", "audio/wav")
	Contains(t, s.say(413, "", s.App, strings.Repeat("a", voice.MaxBytes)).Text, "8 MiB")
	s.say(422, "?principal=%ff", s.App, "Hi.")
	s.say(403, "?principal=C002", s.Token("C001"), "Hi.")
	s.say(403, "", s.Approver, "Hi.")
	s.Must(404, "POST /v1/agents/other/voice", s.App, webm+"Hi.", "Content-Type", "audio/webm")
	Equal(t, s.heard.Load(), 0)

	first := s.say(200, "", s.Token("C001"), "Hi.", "Idempotency-Key", "k")
	again := s.say(200, "", s.Token("C001"), "Hi.", "Idempotency-Key", "k")
	Equal(t, again.Text, first.Text)
	s.say(422, "", s.Token("C001"), "Bye.", "Idempotency-Key", "k")
	s.say(429, "", s.Token("C001"), "Hi.")
	Equal(t, s.heard.Load(), 1)
}

func TestSilenceOrAFailedTranscriptionStartsNoRun(t *testing.T) {
	s, log := newStudio(t, "openai"), new(strings.Builder)
	s.Server.Log = slog.New(slog.NewJSONHandler(log, nil))
	s.Start()
	for _, heard := range []string{"", " ... ", "[BLANK_AUDIO] (wind)"} {
		Contains(t, s.say(422, "", s.App, heard).Text, "no speech")
	}
	for given, want := range map[int32]int{200: 502, 307: 502, 400: 422, 401: 502, 500: 502} {
		s.hearingFails.Store(given)
		s.say(want, "", s.App, "Hi.")
	}
	Equal(t, s.Must(200, "GET /v1/runs", s.App, "").Field("items"), "[]")
	s.Stop()
	Contains(t, log.String(), "401 bad_thing")
	Equal(t, strings.Contains(log.String(), voiceKey), false)
}

func TestTheTextArrivesWhenSpeechFails(t *testing.T) {
	s := newStudio(t, "deepgram")
	s.script(`[{user: long, say: ` + strings.Repeat("é", 2001) + `}, {say: Hello.}]`)
	s.Start()
	Contains(t, s.say(200, "", s.App, "A long one.").Field("speech_error"), "too long")
	for _, status := range []int32{200, 500} {
		s.voiceless.Store(status)
		answer := s.say(200, "", s.App, "Hi.")
		Equal(t, strings.Join(answer.JSON.Names(), " ")+" "+answer.Field("run", "answer"), "transcript run speech_error Hello.")
	}
}

func TestAProviderWithNoSpeakerAnswersInText(t *testing.T) {
	s := newStudio(t, "openai")
	voice.DropSpeaker(s.Server.Voice)
	s.script(`[{say: Hello.}]`)
	s.Start()
	answer := s.say(200, "", s.App, "Hi.")
	Equal(t, answer.Field("run", "answer"), "Hello.")
	Equal(t, answer.Field("speech_error"), voice.ErrNoSpeaker.Error())
}

func TestVoiceNeedsSettingUp(t *testing.T) {
	w := servertest.New(t).Start()
	Contains(t, w.Must(404, talk, w.App, webm, "Content-Type", "audio/webm").Text, "--voice")
	for want, config := range map[string]voice.Config{
		`did you mean "deepgram"`: {Provider: "deepgam"}, "DEEPGRAM_API_KEY": {Provider: "deepgram"}, "is not a URL": {Provider: "openai", URL: "here"},
		"--voice-speaker": {Provider: "deepgram", URL: "https://example.com", Name: "alloy"},
	} {
		_, err := voice.New(config, func(string) string { return "" })
		Contains(t, fmt.Sprint(err), want)
	}
}

func TestAQuestionIsSpokenAndOnlyAYesThatFollowsItCounts(t *testing.T) {
	s := newStudio(t, "deepgram")
	s.Asking("").Start()
	ann := s.Token("ann")
	for shown, want := range map[string]string{"": "All done!", "&shown=x,ID": "All done!", "&shown=": "What would you like?"} {
		asked := s.say(200, "", ann, "order pen")
		Equal(t, s.spoken(asked), "Please confirm: Order of pen.\nReply yes or no.")
		query := "?conversation=" + asked.Field("run", "conversation") + strings.Replace(shown, "ID", asked.Field("run", "approvals", "id"), 1)
		Equal(t, s.spoken(s.say(200, query, ann, "Yes.")), want)
	}

	conversation := s.say(200, "", ann, "Hello").Field("run", "conversation")
	s.whileHearing.Store(new(func() {
		asked := s.Ask("POST /v1/agents/refunds/runs", ann, `{"message": "order pen", "wait": true, "conversation": "`+conversation+`"}`)
		Equal(t, asked.Field("reason"), "approval")
	}))
	Equal(t, s.spoken(s.say(200, "?conversation="+conversation, ann, "Yes.")), "What would you like?")
}
