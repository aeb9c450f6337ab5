package endpoint

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/modeltext"
)

const (
	maxMessageBytes = 400
	// minSecretBytes spares values such as "1", whose removal would garble a message and hide nothing.
	minSecretBytes = 4
)

// secrets lists what a server might echo and an error must not hold, longest first.
func secrets(config model.Config, address *url.URL) []string {
	found := []string{config.APIKey, config.BaseURL, address.Host, address.Hostname(), address.Path}
	if password, ok := address.User.Password(); ok {
		found = append(found, password, base64.StdEncoding.EncodeToString([]byte(address.User.Username()+":"+password)))
	}
	for _, values := range address.Query() {
		found = append(found, values...)
	}
	for _, value := range config.Headers {
		_, credential, _ := strings.Cut(value, " ")
		found = append(found, value, credential)
	}
	found = slices.DeleteFunc(found, func(secret string) bool { return len(secret) < minSecretBytes })
	slices.SortFunc(found, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return found
}

// redact makes a server's words fit for one line of a terminal or the ledger.
func (e *Endpoint) redact(message string) string {
	if e.auth != nil {
		message = e.auth.Redact(message)
	}
	for _, secret := range e.secrets {
		message = strings.ReplaceAll(message, secret, "[hidden]")
	}
	words := strings.FieldsFunc(message, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) })
	return modeltext.Clip(strings.Join(words, " "), maxMessageBytes)
}
