package server

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/bridle/bridle/internal/core/loop"
	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/voice"
)

type voiceRequest struct {
	AgentPath
	Conversation string `query:"conversation" maxLength:"100" doc:"Leave it out to begin one"`
	Principal    string `query:"principal" doc:"An id. A token has its own"`
	Shown        string `query:"shown" doc:"As for a run, with commas between the ids. It is empty if no question was shown when the recording began"`
	Credentials  string `header:"Bridle-Credentials" doc:"As for a run, written like mail=TOKEN, crm=TOKEN"`
	http         huma.Context
}

// Resolve leaves the body to the handler, which reads it only for a request that can be served.
func (r *voiceRequest) Resolve(ctx huma.Context) []error {
	r.http = ctx
	return nil
}

type spokenRun struct {
	Transcript  string     `json:"transcript"`
	Run         visibleRun `json:"run"`
	Audio       []byte     `json:"audio,omitempty" doc:"The audited answer, or a fixed sentence for a run that has none"`
	AudioType   string     `json:"audio_type,omitempty"`
	SpeechError string     `json:"speech_error,omitempty" doc:"Why there is no audio"`
}

func (s *Server) routeVoice() {
	handle(s, endpoint{route: "POST /v1/agents/{name}/voice", id: "talk", summary: "Give an agent one spoken message, and hear its answer",
		roles: roles(auth.App, auth.Customer), errors: []int{http.StatusTooManyRequests, http.StatusBadGateway}, readsBody: true,
		document: func(op *huma.Operation) {
			recording := &huma.MediaType{Schema: &huma.Schema{Type: "string", Format: "binary"}}
			op.RequestBody = &huma.RequestBody{Required: true, Description: "WAV, WebM, Ogg, MP3, MP4 or FLAC",
				Content: map[string]*huma.MediaType{"audio/*": recording, "application/octet-stream": recording}}
		}}, s.talk)
}

func (s *Server) talk(ctx context.Context, c auth.Caller, in *voiceRequest) (*reply[spokenRun], error) {
	if s.Voice == nil {
		return nil, huma.Error404NotFound("this server has no voice; send text, or start it with --voice")
	}
	id, heard, err := s.acceptSpoken(ctx, c, in)
	if err != nil {
		return nil, err
	}
	if err := s.scheduler.Await(ctx, id); err != nil {
		return nil, err
	}
	j, run, err := s.openRun(ctx, c, id)
	if err != nil {
		return nil, err
	}
	answer := spokenRun{Transcript: cmp.Or(heard, run.Message), Run: runFor(c, run, s.store.Now())}
	speech, err := s.Voice.Speak(ctx, voice.Words(run, s.store.Now()))
	switch {
	case errors.Is(err, voice.ErrTooLong), errors.Is(err, voice.ErrNoSpeaker):
		answer.SpeechError = err.Error()
	case err != nil:
		s.Log.Warn("an answer was not spoken", "run", id, "error", err)
		answer.SpeechError = "the speech provider failed, so the answer is in text alone"
	default:
		answer.Audio, answer.AudioType = speech.Data, speech.Type
	}
	return ok(answer), recordAsked(c, j, run)
}

// acceptSpoken starts a run with what was said, or finds the one that the same recording started before.
func (s *Server) acceptSpoken(ctx context.Context, c auth.Caller, in *voiceRequest) (id, heard string, err error) {
	turn := loop.Turn{Conversation: in.Conversation}
	if address := in.http.URL(); address.Query().Has("shown") {
		turn.Shown = strings.Split(in.Shown, ",")
	}
	if turn.Principal, err = s.speakerOf(c, in.Name, in.Principal); err != nil {
		return "", "", err
	}
	if turn.Credentials, err = s.tokensInHeader(in.Name, in.Credentials); err != nil {
		return "", "", err
	}
	if turn.ArrivedAfter, err = s.store.LastSeq(ctx); err != nil { // A question that comes while this is transcribed is not what it answers.
		return "", "", err
	}
	audio, err := readAudio(in.http)
	if err != nil {
		return "", "", err
	}
	turn.Message = fmt.Sprintf("%x", sha256.Sum256(audio.Data)) // Two transcripts of one recording may differ.
	key := requestKey(c, in.AgentPath, turn)
	if id, err = s.findOrCheckRate(ctx, c, turn.Principal, key); id != "" || err != nil {
		return id, "", err
	}
	if turn.Message, err = s.transcribe(ctx, audio); err != nil {
		return "", "", err
	}
	id, err = s.acceptNew(ctx, c, in.Name, turn, key)
	return id, turn.Message, err
}

func readAudio(request huma.Context) (voice.Audio, error) {
	data, err := io.ReadAll(io.LimitReader(request.BodyReader(), voice.MaxBytes+1))
	if err != nil {
		return voice.Audio{}, huma.Error400BadRequest("the recording did not arrive whole; send it again")
	}
	if len(data) > voice.MaxBytes {
		return voice.Audio{}, huma.NewError(http.StatusRequestEntityTooLarge, fmt.Sprintf("the recording is larger than %d MiB; send a shorter one", voice.MaxBytes>>20))
	}
	switch audio, err := voice.Check(request.Header("Content-Type"), data); {
	case errors.Is(err, voice.ErrFormat):
		return audio, huma.Error415UnsupportedMediaType(err.Error())
	case err != nil:
		return audio, huma.Error422UnprocessableEntity(err.Error())
	default:
		return audio, nil
	}
}

func (s *Server) transcribe(ctx context.Context, audio voice.Audio) (string, error) {
	text, err := s.Voice.Transcribe(ctx, audio)
	switch {
	case err == nil || ctx.Err() != nil:
		return text, ctx.Err()
	case errors.Is(err, voice.ErrSilence):
		return "", huma.Error422UnprocessableEntity(err.Error())
	}
	s.Log.Warn("a recording was not transcribed", "error", err)
	if errors.Is(err, voice.ErrUnreadable) {
		return "", huma.Error422UnprocessableEntity(voice.ErrUnreadable.Error())
	}
	return "", huma.Error502BadGateway("the speech provider failed, and no run was started; try again, or send text")
}
