package httptool

import (
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/transport"
)

// headBytes is how far into a document its encoding may be declared.
const headBytes = 1024

var (
	htmlEncoding = pattern.New(`(?i)<meta\s[^>]*charset\s*=\s*["']?([\w.:-]+)`)
	errEncoding  = errors.New("the service's answer is packed in a way that bridle cannot read")
)

// answer says what a response means.
func (e *endpoint) answer(response *http.Response, call tool.Call) (tool.Result, error) {
	if response.StatusCode/100 != 2 {
		return tool.Result{}, e.failure(response, call)
	}
	result, err := e.success(response, call)
	result.Accepted = call.Write && response.StatusCode == http.StatusAccepted
	return result, err
}

func (e *endpoint) success(response *http.Response, call tool.Call) (tool.Result, error) {
	reply, err := readReply(response, 2*tool.ReadLimit(call)) // UTF-16 takes twice the bytes.
	text, isText := reply.Text()
	switch {
	case errors.Is(err, errEncoding) && call.Write:
		return packedWrite(reply), nil
	case errors.Is(err, errEncoding):
		return tool.Result{}, tool.Harmless(err)
	case err != nil && !call.Write:
		return tool.Result{}, tool.Temporary(errors.New("the service's answer broke off, or could not be decoded"))
	case !isText:
		return tool.NotText(call, reply)
	case reply.IsPart:
		return tool.WithComplaint(call, tool.Beginning(text, call.MaxBytes, e.env), text), nil
	}
	return tool.WithComplaint(call, tool.Output(text, call.MaxBytes, e.env), text), nil
}

// packedWrite takes the status at its word, unless the answer is JSON, which might have said otherwise.
func packedWrite(reply tool.Reply) tool.Result {
	result := tool.Result{Value: exact.NewString("[The answer is packed in a way that bridle cannot read.]"), Unread: true}
	if formatOf(reply.Media) == asJSON {
		result.Complaint = "the answer cannot be unpacked, so it does not say how the write ended"
	}
	return result
}

func (e *endpoint) failure(response *http.Response, call tool.Call) error {
	status := response.StatusCode
	// Not response.Status, whose words are the server's.
	message := strings.TrimSpace(fmt.Sprintf("the service answered %d %s", status, http.StatusText(status)))
	switch {
	case status/100 == 3:
		message += ", and redirects are not followed"
	case transport.IsRefusal(status):
		reply, _ := readReply(response, tool.Margin) // Whatever arrived will do.
		message += tool.Excerpt(reply.ForError(), e.env)
	}
	if status == http.StatusNotFound {
		return tool.NotFound(errors.New(message))
	}
	return transport.MarkStatus(errors.New(message), status, call.Write && !slices.Contains(e.harmless, status))
}

// readReply gives at most limit bytes of the body, counted after unpacking. With an error, it gives what had arrived.
func readReply(response *http.Response, limit int) (tool.Reply, error) {
	media, parameters, _ := mime.ParseMediaType(response.Header.Get("Content-Type"))
	reply, body := tool.Reply{Media: media, Size: max(response.ContentLength, 0)}, io.Reader(response.Body)
	switch strings.ToLower(response.Header.Get("Content-Encoding")) {
	case "gzip", "x-gzip":
		unpacked, err := gzip.NewReader(body)
		if errors.Is(err, io.EOF) {
			return reply, nil
		}
		if errors.Is(err, gzip.ErrHeader) {
			return reply, errEncoding
		}
		if err != nil {
			reply.IsPart = true
			return reply, err
		}
		body, reply.Size = unpacked, 0
	case "br", "deflate", "zstd", "compress":
		return reply, errEncoding
	}
	data, err := io.ReadAll(io.LimitReader(body, int64(limit)))
	reply.Data, reply.IsPart = string(data), err != nil || len(data) == limit
	reply.Charset = cmp.Or(parameters["charset"], declaredCharset(media, reply.Data[:min(len(data), headBytes)]))
	return reply, err
}

// declaredCharset is what XML or HTML says of itself at its head.
func declaredCharset(media, head string) string {
	declared := xmlEncoding().FindStringSubmatch(head)
	if declared == nil && media == "text/html" {
		declared = htmlEncoding().FindStringSubmatch(head)
	}
	if declared == nil || strings.HasPrefix(strings.ToLower(declared[1]), "utf") { // What could be read so is not UTF-16, whatever it says.
		return ""
	}
	return declared[1]
}
