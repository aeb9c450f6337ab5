// Package httptool is the tool kind that sends one HTTP request.
package httptool

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/bridle/bridle/internal/base/credential"
	"github.com/bridle/bridle/internal/base/expr"
	"github.com/bridle/bridle/internal/base/secret"
	"github.com/bridle/bridle/internal/tool"
	"github.com/bridle/bridle/internal/tool/transport"
)

type endpoint struct {
	method     string
	address    address
	query      []expr.Binding
	headers    []expr.Binding
	body       *body
	fromPolicy []string
	styles     map[string]tool.Style
	harmless   []int
	auth       *credential.Source
	env        *secret.Env
}

// New checks spec and expands its references. It contacts nothing.
func New(spec tool.HTTP, auth tool.Auth, env *secret.Env) (tool.Tool, error) {
	if err := check(spec); err != nil {
		return nil, err
	}
	e := &endpoint{method: spec.Method, fromPolicy: spec.FromPolicy, styles: spec.Styles, harmless: spec.Harmless, auth: auth.Source, env: env}
	var err error
	if e.address, err = newAddress(spec.URL, env); err != nil {
		return nil, fmt.Errorf("url: %w", err)
	}
	if e.query, err = expandAll(spec.Query, env); err != nil {
		return nil, fmt.Errorf("query: %w", err)
	}
	if e.headers, err = expandAll(spec.Headers, env); err != nil {
		return nil, fmt.Errorf("headers: %w", err)
	}
	if e.body, err = newBody(spec, env); err != nil {
		return nil, fmt.Errorf("body: %w", err)
	}
	if contentType, isFixed := fixedContentType(e.headers); isFixed && e.body != nil {
		if err := e.body.check(contentType); err != nil {
			return nil, fmt.Errorf("body: %w", err)
		}
	}
	if auth.Caller != "" {
		return tool.AsCaller(auth.Caller, env, e.callAs), nil
	}
	return e, nil
}

// fixedContentType finds a Content-Type that is the same in every call.
func fixedContentType(headers []expr.Binding) (string, bool) {
	for _, header := range headers {
		if template := header.Value.Template(); strings.EqualFold(header.Name, "Content-Type") && len(template) == 1 {
			return template[0].Literal, template[0].Literal != ""
		}
	}
	return "", false
}

func check(spec tool.HTTP) error {
	if !transport.IsToken(spec.Method) || spec.Method == http.MethodConnect {
		return errors.New("method: write GET, POST, PUT, PATCH or DELETE")
	}
	for _, header := range spec.Headers {
		if err := transport.CheckHeader(header.Name, false); err != nil {
			return err
		}
	}
	for _, status := range spec.Harmless {
		if status < 300 || status > 599 {
			return fmt.Errorf("harmless: %d is not the status of a failure; list statuses from 300 to 599", status)
		}
	}
	return nil
}

func expandAll(bindings []expr.Binding, env *secret.Env) ([]expr.Binding, error) {
	expanded := slices.Clone(bindings)
	for i, binding := range bindings {
		var err error
		if expanded[i].Value, err = binding.Value.MapLiterals(env.Expand); err != nil {
			return nil, err
		}
	}
	return expanded, nil
}
