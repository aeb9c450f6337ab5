package telemetry

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"strings"
	"unicode"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace"
	"go.opentelemetry.io/otel/sdk/resource"

	"github.com/bridle/bridle/internal/base/pattern"

	sdk "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace/noop"

	"github.com/bridle/bridle/internal/base/outbound"
)

// newTracer leaves the variables for sampling, batching and limits to the SDK, which reads the process's own.
func newTracer(getenv func(string) string, version string, log *slog.Logger) (tracer, error) {
	to, err := collectorOf(getenv)
	if to == nil {
		return tracer{noop.Tracer{}, func(context.Context) error { return nil }}, err
	}
	to.log = log
	described, err := pairs("OTEL_RESOURCE_ATTRIBUTES", getenv("OTEL_RESOURCE_ATTRIBUTES"))
	if err != nil {
		return tracer{}, err
	}
	described["service.name"] = cmp.Or(getenv("OTEL_SERVICE_NAME"), described["service.name"], "bridle")
	described["service.version"] = cmp.Or(described["service.version"], version)
	var attributes []attribute.KeyValue
	for name, value := range described {
		attributes = append(attributes, attribute.String(name, value))
	}
	provider := sdk.NewTracerProvider(sdk.WithBatcher(otlptrace.NewUnstarted(to)), sdk.WithResource(resource.NewSchemaless(attributes...)))
	return tracer{provider.Tracer("bridle"), provider.Shutdown}, nil
}

// collectorOf returns nil unless the variables ask for traces. There is no default address.
func collectorOf(getenv func(string) string) (*collector, error) {
	setting := func(suffix string) (name, value string) {
		if name = "OTEL_EXPORTER_OTLP_TRACES_" + suffix; getenv(name) == "" {
			name = "OTEL_EXPORTER_OTLP_" + suffix
		}
		return name, strings.TrimSpace(getenv(name))
	}
	name, endpoint := setting("ENDPOINT")
	exporters := strings.ToLower(cmp.Or(getenv("OTEL_TRACES_EXPORTER"), "otlp"))
	if endpoint == "" || strings.EqualFold(getenv("OTEL_SDK_DISABLED"), "true") || !strings.Contains(exporters, "otlp") {
		return nil, nil
	}
	const turnOff = "or set OTEL_SDK_DISABLED=true"
	if name, protocol := setting("PROTOCOL"); protocol != "" && !strings.EqualFold(protocol, "http/protobuf") {
		return nil, fmt.Errorf("%s is %q, and bridle sends http/protobuf; set that, with the collector's HTTP port, %s", name, protocol, turnOff)
	}
	for _, suffix := range []string{"CERTIFICATE", "CLIENT_CERTIFICATE"} {
		if name, path := setting(suffix); path != "" {
			return nil, fmt.Errorf("bridle does not read %s; unset it, and name any private authority in SSL_CERT_FILE, %s", name, turnOff)
		}
	}
	address, err := outbound.ParseURL(name, endpoint)
	if err != nil {
		return nil, err
	}
	if name == "OTEL_EXPORTER_OTLP_ENDPOINT" {
		address = address.JoinPath("v1/traces")
	}
	headers, err := pairs(setting("HEADERS"))
	if err != nil {
		return nil, err
	}
	to := &collector{url: address.String(), header: http.Header{}}
	for name, value := range headers {
		to.header.Set(name, value)
	}
	to.header.Set("Content-Type", "application/x-protobuf")
	return to, nil
}

var token = pattern.New("^[\\w!#$%&'*+.^`|~-]+$")

// pairs reads name=value,name=value with percent-encoded values. Its error does not quote them, since they hold keys.
func pairs(variable, text string) (map[string]string, error) {
	found := map[string]string{}
	for pair := range strings.SplitSeq(text, ",") {
		if strings.TrimSpace(pair) == "" {
			continue
		}
		name, encoded, isPair := strings.Cut(pair, "=")
		value, err := url.PathUnescape(strings.TrimSpace(encoded))
		if name = strings.TrimSpace(name); err != nil || !isPair || !token().MatchString(name) || strings.ContainsFunc(value, unicode.IsControl) {
			return nil, fmt.Errorf("%s is malformed; write name=value,name=value, with %%2C for a comma in a value", variable)
		}
		found[name] = value
	}
	return found, nil
}
