package voice

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"mime/multipart"
	"net/textproto"
	"net/url"
	"slices"
	"strings"
)

const (
	openAIHost        = "api.openai.com"
	openAITranscriber = "gpt-transcribe"
	// Compatible servers go by these names, which OpenAI itself has retired.
	compatibleTranscriber = "whisper-1"
	compatibleSpeaker     = "tts-1"
	// likelySilence is the probability from which Whisper itself takes a segment to hold no speech.
	likelySilence = 0.6
)

// openAI is the vendor itself, or a compatible server if address is another's.
func openAI(address string) provider {
	p := provider{defaults: Config{URL: "https://" + openAIHost + "/v1", Transcriber: openAITranscriber, Name: "alloy"},
		keyVariable: "OPENAI_API_KEY", scheme: "Bearer", longest: 4096, transcribe: (*Voice).listenByOpenAI, speak: (*Voice).speakByOpenAI}
	if address == "" || isOpenAIs(address) {
		p.notice = "OpenAI's speech API ends on 2027-01-06, so answers are in text alone; " +
			"to have them spoken, use --voice deepgram, or a compatible server with --voice-url"
		return p
	}
	p.defaults.Speaker, p.defaults.Transcriber = compatibleSpeaker, ""
	return p
}

// isOpenAIs includes the regional addresses, such as eu.api.openai.com.
func isOpenAIs(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && strings.HasSuffix("."+strings.ToLower(parsed.Hostname()), "."+openAIHost)
}

type transcript struct {
	Text     *string
	Segments []segment
	// Languages is in every answer of openAITranscriber, if only as [], and in none of Whisper's.
	Languages json.RawMessage
}

type segment struct {
	NoSpeech float64 `json:"no_speech_prob"`
}

func (v *Voice) listenByOpenAI(ctx context.Context, audio Audio) (string, error) {
	heard, err := v.chooseAndTranscribe(ctx, audio)
	if err != nil {
		return "", err
	}
	if len(heard.Segments) > 0 && !slices.ContainsFunc(heard.Segments, func(s segment) bool { return s.NoSpeech < likelySilence }) {
		return "", nil
	}
	return *heard.Text, nil
}

// chooseAndTranscribe finds out, where no transcriber was named, whether a compatible server has OpenAI's or Whisper.
// Some of Whisper's servers take any name, and would then ignore the language and not report silence.
func (v *Voice) chooseAndTranscribe(ctx context.Context, audio Audio) (transcript, error) {
	if v.config.Transcriber != "" {
		return v.transcribeWith(ctx, v.config.Transcriber, audio)
	}
	if v.hasWhisper.Load() {
		return v.transcribeWith(ctx, compatibleTranscriber, audio)
	}
	heard, err := v.transcribeWith(ctx, openAITranscriber, audio)
	unanswered := err != nil && !errors.As(err, new(refusal))
	if unanswered || heard.Languages != nil {
		return heard, err
	}
	byWhisper, whisperErr := v.transcribeWith(ctx, compatibleTranscriber, audio)
	if whisperErr == nil {
		v.hasWhisper.Store(true)
		return byWhisper, nil
	}
	if err != nil && blamesInput(whisperErr) {
		return transcript{}, whisperErr
	}
	return heard, err
}

func (v *Voice) transcribeWith(ctx context.Context, model string, audio Audio) (transcript, error) {
	contentType, form, err := transcriptionForm(model, v.config.Language, audio)
	if err != nil {
		return transcript{}, err
	}
	body, err := v.post(ctx, "audio/transcriptions", nil, contentType, form)
	if err != nil {
		return transcript{}, err
	}
	var heard transcript
	if json.Unmarshal(body, &heard) != nil || heard.Text == nil {
		return transcript{}, errNoTranscript
	}
	return heard, nil
}

func transcriptionForm(model, language string, audio Audio) (contentType string, body []byte, err error) {
	format, languageField := "json", "language"
	switch name := strings.ToLower(model); {
	case strings.Contains(name, "whisper"):
		format = "verbose_json" // Whisper makes up words for silence, and only this answer says so. Other models refuse it.
	case strings.Contains(name, openAITranscriber):
		languageField = "languages[]"
	}
	var out bytes.Buffer
	form := multipart.NewWriter(&out)
	err = errors.Join(form.WriteField("model", model), form.WriteField("response_format", format))
	if language != "" {
		err = errors.Join(err, form.WriteField(languageField, language))
	}
	if err != nil {
		return "", nil, err
	}
	file, err := form.CreatePart(textproto.MIMEHeader{"Content-Type": {audio.Type}, // OpenAI goes by the name's extension.
		"Content-Disposition": {multipart.FileContentDisposition("file", "speech."+audio.extension)}})
	if err == nil {
		_, err = file.Write(audio.Data)
	}
	err = errors.Join(err, form.Close())
	return form.FormDataContentType(), out.Bytes(), err
}

func (v *Voice) speakByOpenAI(ctx context.Context, text string) ([]byte, error) {
	return v.postJSON(ctx, "audio/speech", nil,
		map[string]string{"model": v.config.Speaker, "voice": v.config.Name, "input": text, "response_format": "mp3"})
}
