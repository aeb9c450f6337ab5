package ledger

import (
	"io"
	"strings"
	"testing"
)

// typicalBody is about 300 bytes.
var typicalBody = `{"tool":"issue_refund","args":{` + strings.Repeat(`"order_id":"ORD-1015",`, 12) + `"n":1}}`

const benchRows = 10_000

func benchChain() *memory {
	chain := newMemory()
	for range benchRows {
		chain.seal("decided", typicalBody)
	}
	return chain.sign("operator")
}

func BenchmarkSeal(b *testing.B) {
	head, nonce, body := Genesis(), make([]byte, nonceSize), []byte(typicalBody)
	b.ReportAllocs()
	for b.Loop() {
		Seal(testSalt, head, testTime, "decided", "run_1", nonce, body)
	}
}

func BenchmarkCheckpoint(b *testing.B) {
	signer := signerOf("operator")
	for b.Loop() {
		must(signer.Checkpoint(testSalt, Genesis()))
	}
}

func BenchmarkExport(b *testing.B) {
	chain := benchChain()
	for b.Loop() {
		if err := Export(io.Discard, chain); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.N*benchRows)/b.Elapsed().Seconds(), "rows/s")
}

func BenchmarkVerifyExport(b *testing.B) {
	file := benchChain().export()
	for b.Loop() {
		must(verifyText(file, Pins{}))
	}
	b.ReportMetric(float64(b.N*benchRows)/b.Elapsed().Seconds(), "rows/s")
}
