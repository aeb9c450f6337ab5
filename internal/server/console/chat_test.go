package console_test

import (
	"encoding/binary"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/server/auth"
	"github.com/bridle/bridle/internal/server/voice"
	"github.com/bridle/bridle/internal/test/servertest"
	"github.com/bridle/bridle/internal/test/testkit"
)

func TestTheChatKeepsADraftAndSaysWhyItWasNotSent(t *testing.T) {
	w := servertest.New(t)
	w.Server.CustomerRate = 1
	b := chatOf(t, w.Start(), "C001", http.StatusTooManyRequests, http.StatusUnauthorized)
	const box = "document.querySelector('textarea')"
	b.types("message", "hello")
	for _, composing := range []string{"isComposing: true", "keyCode: 229"} {
		testkit.Equal(t, b.text(box+".dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', cancelable: true, "+composing+"}))"), "true")
	}
	b.types("message", "Where is ORD-1001?\r")
	b.sees("main", "That order cost $89.99")
	b.lacks("main", "hello")
	b.types("message", "Refund it\r")
	b.sees("[role=alert]", "too many messages")
	testkit.Equal(t, b.text(box+".value"), "Refund it")
	testkit.Check(t, w.Store.RevokeKey(auth.IDOf(w.App)))
	b.types("message", "Refund it\r")
	b.sees("[role=alert]", "This chat link has expired")
	b.fits("chat-expired")
}

func TestARequestInAnEarlierConversationStillUpdates(t *testing.T) {
	w := servertest.New(t).Start()
	request := ask(w, "C015", oven).Field("approvals", "id")
	b := chatOf(t, w, "C015")
	b.press("button", "New chat")
	b.types("message", "Hello\r")
	b.sees("main", "New conversation You: Hello", "Which order")
	w.Must(http.StatusOK, "POST /v1/approvals/"+request+"/reject", w.Approver, `{"wait":true}`)
	b.sees("main", "the refund was not made", "A person rejected it")
}

func TestTheChatWithNoLinkSaysSo(t *testing.T) {
	open(t, servertest.New(t).Start().URL+"/chat/").sees("main", "This page needs a chat link")
}

// tone stands in for the microphone. The recorder and the player are the browser's own.
const tone = `navigator.mediaDevices.getUserMedia = async () => {
	const context = new AudioContext(), source = context.createOscillator(), out = context.createMediaStreamDestination();
	source.connect(out); source.start(); window.recorded = () => context.currentTime; return out.stream;
};
const play = Audio.prototype.play;
Audio.prototype.play = function () { return play.call(this).then(() => window.played = this.src) }`

func TestASpokenMessageIsAnsweredAloud(t *testing.T) {
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/transcriptions") {
			_, _ = io.WriteString(w, `{"text": "Please refund ORD-1001."}`)
			return
		}
		const samples = 800 // of a WAV with one channel of 8 bits, at 8 kHz
		header := binary.LittleEndian.AppendUint32([]byte("RIFF"), 36+samples)
		header = append(header, "WAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x40\x1f\x00\x00\x40\x1f\x00\x00\x01\x00\x08\x00data"...)
		_, _ = w.Write(append(binary.LittleEndian.AppendUint32(header, samples), make([]byte, samples)...))
	}))
	t.Cleanup(provider.Close)
	w := servertest.New(t)
	var err error
	w.Server.Voice, err = voice.New(voice.Config{Provider: "openai", URL: provider.URL}, func(string) string { return "" })
	testkit.Check(t, err)
	b := chatOf(t, w.Start(), "C001")
	b.text("(() => {" + tone + "})()")
	b.press(".microphone", "")
	b.until("window.recorded?.() > 0.5")
	b.fits("chat-recording")
	b.press(".recording", "")
	b.sees("main", "Please refund ORD-1001.", "I have refunded $89.99")
	b.until("window.played?.startsWith('blob:')")
}
