package ledger

import "fmt"

// Report describes a chain that verified.
type Report struct {
	Rows   int64
	Erased int64 // bodies that are absent, each under a recorded erasure
	Key    string
	Pinned bool // the caller named Key, rather than taking the ledger's word for it
}

// String is the verdict, without a final newline.
func (r Report) String() string {
	text := fmt.Sprintf("CHAIN OK %d rows", r.Rows)
	if r.Erased > 0 {
		text += fmt.Sprintf("\nBodies erased: %d, each recorded by a later row.", r.Erased)
	}
	if r.Pinned {
		return text + "\nSigned by the pinned key " + r.Key
	}
	return text + "\nSigned by " + r.Key + "\nNo key was pinned, so anyone could have made this chain; pin one with --key."
}

// Broken says where and why a chain does not verify.
type Broken struct {
	Seq   int64  // -1 when no single row is at fault
	Cause string // never quotes the ledger, so it is safe to print
}

func (b *Broken) Error() string {
	if b.Seq < 0 {
		return "BROKEN: " + b.Cause
	}
	return fmt.Sprintf("BROKEN AT seq=%d: %s", b.Seq, b.Cause)
}

func broken(cause string) *Broken { return &Broken{Seq: -1, Cause: cause} }
