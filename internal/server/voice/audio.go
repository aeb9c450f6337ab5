package voice

import (
	"encoding/binary"
	"errors"
	"strings"
)

// MaxBytes is the largest recording.
const MaxBytes = 8 << 20

// ErrFormat marks a recording of no format that every provider reads.
var ErrFormat = errors.New("the body is not WAV, WebM, Ogg, MP3, MP4 or FLAC audio; send the recording's own bytes, with its Content-Type")

// Audio is a recording, and the media type that its bytes show.
type Audio struct {
	Data            []byte
	Type, extension string
}

// Check refuses a recording that is not worth paying for. Browsers mislabel theirs, so the bytes decide the format.
func Check(contentType string, data []byte) (Audio, error) {
	audio, known := identify(data)
	switch kind, _, _ := strings.Cut(strings.ToLower(contentType), "/"); {
	case kind != "audio" && kind != "video" && !strings.EqualFold(contentType, "application/octet-stream"):
		return Audio{}, ErrFormat
	case len(data) == 0:
		return Audio{}, ErrSilence
	case !known:
		return Audio{}, ErrFormat
	case audio.extension == "wav" && isSilentWAV(data):
		return Audio{}, ErrSilence
	}
	return audio, nil
}

func identify(data []byte) (Audio, bool) {
	if len(data) < 12 {
		return Audio{}, false
	}
	switch magic := string(data[:4]); {
	case magic == "RIFF" && string(data[8:12]) == "WAVE":
		return Audio{data, "audio/wav", "wav"}, true
	case magic == "\x1a\x45\xdf\xa3":
		return Audio{data, "audio/webm", "webm"}, true
	case magic == "OggS":
		return Audio{data, "audio/ogg", "ogg"}, true
	case magic == "fLaC":
		return Audio{data, "audio/flac", "flac"}, true
	case string(data[4:8]) == "ftyp":
		return Audio{data, "audio/mp4", "m4a"}, true
	case magic[:3] == "ID3" || (data[0] == 0xff && data[1]&0xe6 == 0xe2): // a tag, or a frame of layer III
		return Audio{data, "audio/mpeg", "mp3"}, true
	}
	return Audio{}, false
}

// audible is a 16-bit sample about 54 dB below full scale, which even a whisper passes.
const audible = 64

// isSilentWAV reports whether a file is 16-bit PCM with nothing to hear. Any other is left to the provider.
func isSilentWAV(data []byte) bool {
	isPCM16 := false
	for rest := data[12:]; len(rest) >= 8; {
		name, size := string(rest[:4]), uint64(binary.LittleEndian.Uint32(rest[4:]))
		rest = rest[8:]
		switch {
		case name == "fmt " && len(rest) >= 16:
			isPCM16 = binary.LittleEndian.Uint16(rest) == 1 && binary.LittleEndian.Uint16(rest[14:]) == 16
		case name == "data" && size == 0: // A recorder that streams does not know the size.
			return isPCM16 && isQuiet(rest)
		case name == "data":
			return isPCM16 && isQuiet(rest[:min(size, uint64(len(rest)))])
		}
		rest = rest[min(size+size%2, uint64(len(rest))):]
	}
	return false
}

func isQuiet(samples []byte) bool {
	for ; len(samples) >= 2; samples = samples[2:] {
		if sample := int16(binary.LittleEndian.Uint16(samples)); sample >= audible || sample <= -audible {
			return false
		}
	}
	return true
}
