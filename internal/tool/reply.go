package tool

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
)

var (
	textType   = pattern.New(`^text/|[/+](json|xml|yaml)$|ndjson|jsonl|javascript|x-www-form-urlencoded`)
	binaryType = pattern.New(`^(image|audio|video|font)/|^application/(pdf|zip|gzip|x-tar)$`)
	// mediaType admits no words of an outsider's into a description.
	mediaType = pattern.New(`^[a-z]{1,20}/[a-z0-9.+_-]{1,100}$`)
)

// Reply is the bytes that a service or program gave.
type Reply struct {
	Data string
	// IsPart says that Data is only the beginning. Size is then the whole length, or 0 if nobody knows it.
	IsPart bool
	Size   int64
	// Media and Charset are as declared, or "".
	Media, Charset string
}

// Text decodes the reply. It fails where any byte would have to be replaced, since that is not what the source said.
func (r Reply) Text() (text string, ok bool) {
	if binaryType().MatchString(r.Media) && !textType().MatchString(r.Media) {
		return "", r.Data == ""
	}
	declared, err := htmlindex.Get(r.Charset)
	if err != nil || declared == unicode.UTF8 {
		declared = encoding.Nop
	}
	text, _, err = transform.String(unicode.BOMOverride(declared.NewDecoder()), r.Data)
	for cut := 0; r.IsPart && cut < utf8.UTFMax-1; cut++ { // The last character may have been cut in two.
		if last, size := utf8.DecodeLastRuneInString(text); last == utf8.RuneError {
			text = text[:len(text)-size]
		}
	}
	wasReplaced := strings.ContainsRune(text, utf8.RuneError) && !strings.Contains(r.Data, string(utf8.RuneError))
	return text, err == nil && !wasReplaced && utf8.ValidString(text) && !strings.ContainsRune(text, 0)
}

// Describe gives the type and size of a reply that has no Text, and says whether it was meant to be text.
func (r Reply) Describe() (description string, isText bool) {
	media := r.Media
	if !mediaType().MatchString(media) {
		media, _, _ = strings.Cut(http.DetectContentType([]byte(r.Data[:min(len(r.Data), Margin)])), ";")
	}
	size := fmt.Sprint(cmp.Or(r.Size, int64(len(r.Data))), " bytes")
	if r.IsPart && r.Size == 0 {
		size = "at least " + size
	}
	if textType().MatchString(media) {
		return fmt.Sprintf("not text in UTF-8, or in a charset that it names (%s, %s)", media, size), true
	}
	return fmt.Sprintf("binary data (%s, %s)", media, size), false
}

// ForError is the text of a complaint. Where that has stray bytes, as a program's in an old code page does, the rest still helps.
func (r Reply) ForError() string {
	if text, ok := r.Text(); ok {
		return text
	}
	description, isText := r.Describe()
	if !isText || strings.ContainsRune(r.Data, 0) {
		return description
	}
	return "(not UTF-8) " + strings.ToValidUTF8(r.Data, "?")
}

// NotText is the outcome of a call whose reply has no Text. A write has happened all the same, so it is no error of one.
func NotText(call Call, r Reply) (Result, error) {
	description, isText := r.Describe()
	if !call.Write && (isText || call.IsFact) {
		return Result{}, Harmless(errors.New("the answer is " + description))
	}
	result := Result{Value: exact.NewString("[The answer is " + description + ", and is not shown.]"), Unread: true}
	if isText {
		result.Complaint = Complaint(call, exact.NewString(strings.ReplaceAll(r.Data, "\x00", ""))) // Its ASCII can still be read.
	}
	return result, nil
}
