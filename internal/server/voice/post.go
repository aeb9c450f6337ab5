package voice

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/base/texts"
)

const (
	timeout        = time.Minute
	maxAnswerBytes = 32 << 20
)

// refusal keeps a provider's code and not its message, which may repeat the key or what was said.
type refusal struct {
	status int
	code   string
}

func (r refusal) Error() string {
	return strings.TrimSpace(fmt.Sprintf("the provider answered %d %s", r.status, r.code))
}

// blamesInput reports whether the provider refused the recording itself.
func blamesInput(err error) bool {
	r, refused := errors.AsType[refusal](err)
	if !refused || r.code == "model_not_found" {
		return false
	}
	return r.status == http.StatusBadRequest || r.status == http.StatusUnsupportedMediaType || r.status == http.StatusUnprocessableEntity
}

func (v *Voice) post(ctx context.Context, path string, query url.Values, contentType string, body []byte) ([]byte, error) {
	address, whole := v.base.JoinPath(path), v.base.Query()
	maps.Copy(whole, query)
	address.RawQuery = whole.Encode()
	header := http.Header{"Content-Type": {contentType}}
	if v.key != "" {
		header.Set("Authorization", v.provider.scheme+" "+v.key)
	}
	answer, err := outbound.Post(ctx, outbound.Request{URL: address.String(), Header: header, Body: body, Timeout: timeout, MaxAnswer: maxAnswerBytes})
	if err != nil || answer.OK() {
		return answer.Body, err
	}
	var codes struct {
		Deepgram string `json:"err_code"`
		Error    struct{ Code string }
	}
	_ = json.Unmarshal(answer.Body, &codes) // The status is enough.
	return nil, refusal{answer.Status, texts.Excerpt(cmp.Or(codes.Deepgram, codes.Error.Code), 40)}
}

func (v *Voice) postJSON(ctx context.Context, path string, query url.Values, fields map[string]string) ([]byte, error) {
	body, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	return v.post(ctx, path, query, "application/json", body)
}
