// Package webhook tells other systems when an approval opens, a call is in doubt or a run ends. It reads the ledger,
// so it hears of every process's runs and can hold none of them up.
package webhook

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"github.com/bridle/bridle/internal/base/outbound"
	"github.com/bridle/bridle/internal/base/texts"
)

// The environment variables that hold the secrets.
const (
	SecretVariable = "BRIDLE_WEBHOOK_SECRET"
	SlackVariable  = "BRIDLE_SLACK_WEBHOOK_URL"
)

const minKeyBytes, maxKeyBytes = 24, 64

// Target is a receiver.
type Target struct {
	// kind stands for the target in the log. Its url may be a secret.
	kind, url string
	types     []string
	// concurrency is how many requests it is sent side by side.
	concurrency int
	encode      func(id string, m message, now time.Time) (http.Header, []byte, error)
	// failure says what an answer other than 2xx means.
	failure func(outbound.Answer) error
}

// errPermanent marks a failure that another attempt would only repeat.
var errPermanent = errors.New("a permanent error")

func statusFailure(answer outbound.Answer) error {
	return fmt.Errorf("the receiver answered %d", answer.Status)
}

// Signed returns a receiver of Standard Webhooks.
func Signed(url, secret string) (*Target, error) {
	if _, err := outbound.ParseURL("--webhook", url); err != nil {
		return nil, err
	}
	key, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(strings.TrimSpace(secret), "whsec_"))
	if err != nil || len(key) < minKeyBytes || len(key) > maxKeyBytes {
		return nil, fmt.Errorf("--webhook needs the environment variable %s, with %d to %d bytes in base64; "+
			`make one with: echo "whsec_$(openssl rand -base64 32)"`, SecretVariable, minKeyBytes, maxKeyBytes)
	}
	signer, err := standardwebhooks.NewWebhookRaw(key)
	if err != nil {
		return nil, err
	}
	encode := func(id string, m message, now time.Time) (http.Header, []byte, error) {
		body, err := json.Marshal(m)
		if err != nil {
			return nil, nil, err
		}
		signature, err := signer.Sign(id, now, body)
		header := http.Header{}
		header.Set(standardwebhooks.HeaderWebhookID, id)
		header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
		header.Set(standardwebhooks.HeaderWebhookSignature, signature)
		return header, body, err
	}
	return &Target{kind: "webhook", url: url, types: Types, concurrency: 8, encode: encode, failure: statusFailure}, nil
}

// Slack returns an incoming webhook of Slack's, which is told of these types.
func Slack(url string, types []string) (*Target, error) {
	if url = strings.TrimSpace(url); url == "" {
		return nil, fmt.Errorf("--slack-webhook needs the environment variable %s; export it, or put it in a file for --env-file", SlackVariable)
	}
	if _, err := outbound.ParseURL(SlackVariable, url); err != nil {
		return nil, err
	}
	for _, name := range types {
		if !slices.Contains(Types, name) {
			return nil, fmt.Errorf("--slack-events has no event %q; %s", name, texts.Remedy(name, Types))
		}
	}
	encode := func(_ string, m message, _ time.Time) (http.Header, []byte, error) {
		body, err := json.Marshal(forSlack(m))
		return http.Header{}, body, err
	}
	failure := func(answer outbound.Answer) error { return slackFailure(answer, url) }
	return &Target{kind: "slack", url: url, types: types, concurrency: 1, encode: encode, failure: failure}, nil
}
