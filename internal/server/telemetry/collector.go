package telemetry

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/bridle/bridle/internal/base/outbound"
)

const (
	exportTimeout = 10 * time.Second
	exportTries   = 4
)

// retryable are the statuses after which OTLP allows another try.
var retryable = []int{http.StatusTooManyRequests, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout}

// collector is an OTLP/HTTP client. OpenTelemetry's own would link all of gRPC into the binary.
type collector struct {
	url    string
	header http.Header
	log    *slog.Logger
}

func (*collector) Start(context.Context) error { return nil }
func (*collector) Stop(context.Context) error  { return nil }

// UploadTraces logs its failure, which the SDK would print through a global handler, among the JSON lines.
func (c *collector) UploadTraces(ctx context.Context, spans []*tracepb.ResourceSpans) error {
	if err := c.upload(ctx, spans); err != nil {
		c.log.Warn("spans were not exported", "error", err)
	}
	return nil
}

func (c *collector) upload(ctx context.Context, spans []*tracepb.ResourceSpans) error {
	body, err := proto.Marshal(&tracepb.TracesData{ResourceSpans: spans}) // on the wire, an ExportTraceServiceRequest
	if err != nil {
		return err
	}
	for tries, pause := 1, time.Second; ; tries, pause = tries+1, 2*pause {
		answer, err := outbound.Post(ctx, outbound.Request{URL: c.url, Header: c.header, Body: body, Timeout: exportTimeout})
		if answer.OK() {
			return nil
		}
		again := err != nil || slices.Contains(retryable, answer.Status)
		if err == nil {
			err = fmt.Errorf("the collector answered %d", answer.Status)
		}
		if !again || tries == exportTries {
			return err
		}
		select {
		case <-time.After(max(pause/2+rand.N(pause), answer.Wait)):
		case <-ctx.Done():
			return err
		}
	}
}
