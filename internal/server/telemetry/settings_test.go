package telemetry

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bridle/bridle/internal/test/testkit"
)

func TestTheStandardVariablesNameTheCollector(t *testing.T) {
	const base = "OTEL_EXPORTER_OTLP_ENDPOINT=https://c.example/otlp/ "
	for environment, want := range map[string]string{
		"":                                 "nowhere",
		"OTEL_TRACES_EXPORTER=otlp":        "nowhere",
		"OTEL_EXPORTER_OTLP_PROTOCOL=grpc": "nowhere",
		base + "OTEL_SDK_DISABLED=TRUE":    "nowhere",
		base + "OTEL_TRACES_EXPORTER=none": "nowhere",
		base:                               "to https://c.example/otlp/v1/traces ",
		base + "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT=https://t.example/in": "to https://t.example/in ",
		base + "OTEL_EXPORTER_OTLP_HEADERS=authorization=Basic%20a+b==":  "Authorization:[Basic a+b==]",
		base + "OTEL_EXPORTER_OTLP_HEADERS=T0KEN":                        "is malformed",
		base + "OTEL_EXPORTER_OTLP_HEADERS=a=T0KEN%0A":                   "is malformed",
		base + "OTEL_EXPORTER_OTLP_PROTOCOL=grpc":                        "sends http/protobuf",
		base + "OTEL_EXPORTER_OTLP_CERTIFICATE=ca.pem":                   "SSL_CERT_FILE",
		"OTEL_EXPORTER_OTLP_ENDPOINT=T0KEN:4318":                         "is not a URL",
	} {
		variables := map[string]string{}
		for assignment := range strings.FieldsSeq(environment) {
			name, value, _ := strings.Cut(assignment, "=")
			variables[name] = value
		}
		got := "nowhere"
		if to, err := collectorOf(func(name string) string { return variables[name] }); err != nil {
			got = err.Error()
		} else if to != nil {
			got = fmt.Sprint("to ", to.url, " ", to.header)
		}
		testkit.Contains(t, got, want)
		testkit.Equal(t, strings.Contains(got, "T0KEN"), false)
	}
}
