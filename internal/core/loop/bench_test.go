package loop_test

import (
	"testing"

	"github.com/bridle/bridle/internal/model"
	"github.com/bridle/bridle/internal/test/testkit"
)

// BenchmarkStep is what bridle adds to a step of a 100-step run, whose model and tool answer at once.
// The store is a file, and a write pays for a sync.
func BenchmarkStep(b *testing.B) {
	const steps = 100
	writes := make([]model.Reply, steps-1)
	for i := range writes {
		writes[i] = testkit.Step(refund(i + 1))
	}
	for name, replies := range map[string][]model.Reply{"read": looks(steps - 1), "write": writes} {
		b.Run(name, func(b *testing.B) {
			w := testkit.New(b, shop+"limits: {steps: 100}")
			for b.Loop() {
				w.Play(hello, replies...)
			}
			testkit.Equal(b, w.Backend.Count("look")+w.Backend.Count("refund"), b.N*(steps-1))
			b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*steps), "µs/step")
		})
	}
}
