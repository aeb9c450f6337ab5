package httptool

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/transport"
)

// headBytes is how far into a document its encoding may be declared.
const headBytes = 1024

var (
	htmlEncoding = regexp.MustCompile(`(?i)<meta\s[^>]*charset\s*=\s*["']?([\w.:-]+)`)
	errEncoding  = errors.New("the service's answer is packed in a way that bridle cannot read")
)

// answer says what a response means.
func (e *endpoint) answer(response *http.Response, call tool.Call) (tool.Result, error) {
	if response.StatusCode/100 != 2 {
		return tool.Result{}, e.failure(response, call)
	}
	var result tool.Result
	text, err := readText(response, tool.ReadLimit(call))
	switch {
	case err == nil:
		if err := tool.CheckText(call, text); err != nil {
			return tool.Result{}, err
		}
		result = tool.Output(text, call.MaxBytes, e.env)
	case call.Write:
		result = tool.Beginning(text, call.MaxBytes, e.env)
	case errors.Is(err, errEncoding):
		return tool.Result{}, tool.Harmless(err)
	default:
		return tool.Result{}, tool.Temporary(errors.New("the service's answer broke off, or could not be decoded"))
	}
	result.Accepted = call.Write && response.StatusCode == http.StatusAccepted
	return tool.WithComplaint(call, result, text), nil
}

func (e *endpoint) failure(response *http.Response, call tool.Call) error {
	status := response.StatusCode
	// Not response.Status, whose words are the server's.
	message := strings.TrimSpace(fmt.Sprintf("the service answered %d %s", status, http.StatusText(status)))
	switch {
	case status/100 == 3:
		message += ", and redirects are not followed"
	case transport.IsRefusal(status):
		text, _ := readText(response, tool.Margin) // Whatever arrived will do.
		message += tool.Excerpt(text, e.env)
	}
	if status == http.StatusNotFound {
		return tool.NotFound(errors.New(message))
	}
	return transport.MarkStatus(errors.New(message), status, call.Write && !slices.Contains(e.harmless, status))
}

// readText gives at most limit bytes of the body, counted after unpacking and decoding.
func readText(response *http.Response, limit int) (string, error) {
	body := io.Reader(response.Body)
	switch strings.ToLower(response.Header.Get("Content-Encoding")) {
	case "gzip", "x-gzip":
		unpacked, err := gzip.NewReader(body)
		if errors.Is(err, io.EOF) {
			return "", nil
		} else if err != nil {
			return "", err
		}
		body = unpacked
	case "br", "deflate", "zstd", "compress":
		return "", errEncoding
	}
	var head bytes.Buffer
	_, broken := io.CopyN(&head, body, headBytes)
	if errors.Is(broken, io.EOF) {
		broken = nil
	}
	decoder := unicode.BOMOverride(charset(response.Header, head.String()).NewDecoder())
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(io.MultiReader(&head, body), decoder), int64(limit)))
	return string(data), cmp.Or(broken, err)
}

// charset goes by the header, or else by what XML or HTML declares at its head. It leaves UTF-8 alone, so that JSON with
// broken bytes is not mended into a fact.
func charset(header http.Header, head string) encoding.Encoding {
	media, parameters, _ := mime.ParseMediaType(header.Get("Content-Type"))
	name := parameters["charset"]
	declared := xmlEncoding.FindStringSubmatch(head)
	if declared == nil && media == "text/html" {
		declared = htmlEncoding.FindStringSubmatch(head)
	}
	// What could be read so far is not UTF-16, whatever it says.
	if name == "" && declared != nil && !strings.HasPrefix(strings.ToLower(declared[1]), "utf") {
		name = declared[1]
	}
	if named, err := htmlindex.Get(name); err == nil && named != unicode.UTF8 {
		return named
	}
	return encoding.Nop
}
