package voice

import (
	"context"
	"encoding/json"
	"errors"
	"net/url"
)

var errNoTranscript = errors.New("the provider's answer is not a transcript")

func deepgram() provider {
	return provider{defaults: Config{URL: "https://api.deepgram.com/v1", Transcriber: "nova-3", Speaker: "aura-2-thalia-en"},
		keyVariable: "DEEPGRAM_API_KEY", scheme: "Token", longest: 2000, transcribe: (*Voice).listenByDeepgram, speak: (*Voice).speakByDeepgram}
}

func (v *Voice) listenByDeepgram(ctx context.Context, audio Audio) (string, error) {
	query := url.Values{"model": {v.config.Transcriber}, "smart_format": {"true"}} // which writes amounts and ids in digits
	if v.config.Language != "" {
		query.Set("language", v.config.Language)
	}
	body, err := v.post(ctx, "listen", query, audio.Type, audio.Data)
	if err != nil {
		return "", err
	}
	var answer struct {
		Results *struct {
			Channels []struct{ Alternatives []struct{ Transcript string } }
		}
	}
	if json.Unmarshal(body, &answer) != nil || answer.Results == nil {
		return "", errNoTranscript
	}
	if channels := answer.Results.Channels; len(channels) > 0 && len(channels[0].Alternatives) > 0 {
		return channels[0].Alternatives[0].Transcript, nil
	}
	return "", nil
}

func (v *Voice) speakByDeepgram(ctx context.Context, text string) ([]byte, error) {
	return v.postJSON(ctx, "speak", url.Values{"model": {v.config.Speaker}}, map[string]string{"text": text})
}
