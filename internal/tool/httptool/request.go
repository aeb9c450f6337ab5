package httptool

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/tool"
)

// request builds what one call sends.
func (e *endpoint) request(ctx context.Context, call tool.Call) (*http.Request, error) {
	v := values{call, e.fromPolicy, e.styles}
	target, err := e.address.fill(v)
	if err != nil {
		return nil, err
	}
	query, err := v.evalAll(e.query)
	if err != nil {
		return nil, err
	}
	header, err := e.header(v)
	if err != nil {
		return nil, err
	}
	var content string
	if e.body != nil {
		if content, err = e.body.encode(v, header); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, e.method, target, strings.NewReader(content))
	if err != nil {
		return nil, errors.New("the address is malformed")
	}
	request.Header = header
	taken := slices.AppendSeq(exact.NewObject(query...).Names(), maps.Keys(request.URL.Query()))
	form, err := v.encodeForm("query", query, taken)
	if err != nil {
		return nil, err
	}
	if form != "" {
		request.URL.RawQuery = strings.TrimPrefix(request.URL.RawQuery+"&"+form, "&")
	}
	if user := request.URL.User; user != nil && header.Get("Authorization") == "" {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	return request, nil
}

func (e *endpoint) header(v values) (http.Header, error) {
	fields, err := v.evalAll(e.headers)
	if err != nil {
		return nil, err
	}
	header := http.Header{}
	for i, field := range fields {
		value, err := styled(field.Value, v.styles["headers."+field.Name])
		if strings.EqualFold(field.Name, "Cookie") && e.headers[i].Value.Source.Kind == exact.Object {
			value, err = cookies(field.Value)
		}
		if err != nil {
			return nil, fmt.Errorf("the header %s: %w", field.Name, err)
		}
		for _, item := range itemsOf(value) {
			text := item.Plain()
			if strings.ContainsFunc(text, unicode.IsControl) {
				return nil, fmt.Errorf("the header %s would hold a line break or another control character", field.Name)
			}
			// HTTP drops such spaces, so the service would get a value other than the one that the rules judged.
			if e.headers[i].Value.Uses("args") && text != strings.Trim(text, " ") {
				return nil, fmt.Errorf("the header %s would begin or end with a space", field.Name)
			}
			header.Add(field.Name, text)
		}
	}
	setDefault(header, "Idempotency-Key", v.IdempotencyKey)
	setDefault(header, "Accept", "application/json, */*;q=0.8")
	setDefault(header, "Accept-Encoding", "gzip")
	setDefault(header, "User-Agent", "bridle")
	return header, nil
}

func setDefault(header http.Header, name, value string) {
	if value != "" && header.Get(name) == "" {
		header.Set(name, value)
	}
}
