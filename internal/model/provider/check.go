package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"github.com/bridle/bridle/internal/base/pattern"
	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/model/preset"
)

func baseURL(config model.Config, vendor preset.Preset) (*url.URL, error) {
	if config.BaseURL == "" {
		return nil, fmt.Errorf("%s has no fixed address; set model.base_url", vendor.Name)
	}
	base, err := url.Parse(config.BaseURL)
	if err != nil || base.Hostname() == "" || base.Scheme != "http" && base.Scheme != "https" {
		// The parser's error would quote the URL.
		return nil, errors.New("model.base_url is not a web address; it must begin with http:// or https:// and name a host")
	}
	return base, nil
}

var (
	headerName = pattern.New("^[-!#$%&'*+.^_`|~0-9A-Za-z]+$")
	// ownFields are the parts of a request that reading its response depends on.
	ownFields = []string{"background", "conversation", "input", "messages", "model", "n", "previous_response_id", "system", "tools"}
)

func check(config model.Config) error {
	switch {
	case config.Name == "":
		return errors.New("the model has no name; set model.name, or pass --model PROVIDER/NAME")
	case !slices.Contains([]model.Protocol{"", model.Tools, model.ReAct, model.JSON}, config.Protocol):
		return fmt.Errorf("there is no protocol %q; use tools, react or json", config.Protocol)
	case config.MaxTokens < 0 || config.Timeout < 0 || config.Rate < 0 || config.ContextTokens < 0:
		return errors.New("model.max_tokens, timeout, rate and context_tokens cannot be negative; leave one out for its default")
	case len(config.Stop) > 4 || slices.Contains(config.Stop, ""):
		return errors.New("model.stop takes at most 4 sequences, none of them empty")
	case strings.ContainsFunc(config.APIKey, unicode.IsControl):
		return errors.New("the key holds a line break or other control character; copy it again")
	}
	if _, err := json.Marshal(config.Temperature); err != nil {
		return fmt.Errorf("model.temperature is %q; write a number such as 0.2", config.Temperature)
	}
	for name, value := range config.Headers {
		if !headerName().MatchString(name) {
			return errors.New("a name in model.headers cannot be sent; use letters, digits and hyphens")
		}
		if strings.ContainsFunc(value, unicode.IsControl) {
			return fmt.Errorf("the value of header %s holds a line break or other control character; remove it", name)
		}
	}
	for field, value := range config.Extra {
		if slices.Contains(ownFields, field) {
			return fmt.Errorf("model.extra cannot set %q, which bridle decides; remove it", field)
		}
		if !json.Valid(value) {
			return fmt.Errorf("model.extra.%s is not a JSON value; correct it", field)
		}
	}
	return nil
}

// keyless fails when asked and not when built, so that commands which never ask the model need no key.
type keyless struct{ vendor preset.Preset }

func (k keyless) Reply(context.Context, model.Request) (model.Reply, error) {
	return model.Reply{}, &model.Fault{Cause: k.vendor.Name + " needs a key", Remedy: "set " + cmp.Or(k.vendor.KeyVariable, k.vendor.GoogleVariable) + ", model.api_key or model.auth"}
}
