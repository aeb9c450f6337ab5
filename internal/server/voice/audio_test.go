package voice_test

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/bridle/bridle/internal/server/voice"
	"github.com/bridle/bridle/internal/test/testkit"
)

// wav is 16-bit PCM, with a chunk of odd length before its samples.
func wav(samples ...int16) []byte {
	data := []byte("RIFF\xff\xff\xff\xffWAVEfmt \x10\x00\x00\x00\x01\x00\x01\x00\x80\x3e\x00\x00\x00\x7d\x00\x00\x02\x00\x10\x00LIST\x01\x00\x00\x00x\x00data")
	data, _ = binary.Append(binary.LittleEndian.AppendUint32(data, uint32(2*len(samples))), binary.LittleEndian, samples)
	return data
}

func TestTheBytesDecideTheFormat(t *testing.T) {
	for start, want := range map[string]string{
		string(wav(0, -32768)): "audio/wav", webm: "audio/webm", "OggS": "audio/ogg", "fLaC": "audio/flac", "\x00\x00\x00\x1cftyp": "audio/mp4",
		mp3: "audio/mpeg", "\xff\xfb": "audio/mpeg", "\xff\xd8\xff": "", "RIFF----WEBP": "", string(wav(0, 1)): "",
	} {
		audio, _ := voice.Check("video/webm", []byte(start+"------------"))
		if untyped, _ := voice.Check("application/octet-stream", []byte(start+"------------")); untyped.Type != audio.Type {
			t.Errorf("%q with no type of its own is %q, want %q", start, untyped.Type, audio.Type)
		}
		testkit.Equal(t, audio.Type, want)
	}
}

func FuzzCheck(f *testing.F) {
	f.Add(wav(0, 500))
	f.Add([]byte(mp3))
	f.Fuzz(func(t *testing.T, data []byte) {
		if audio, err := voice.Check("audio/wav", data); err == nil && (audio.Type == "" || !bytes.Equal(audio.Data, data)) {
			t.Fatalf("%q became %v", data, audio)
		}
	})
}
