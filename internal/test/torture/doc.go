// Package torture has only tests. They put real servers under load, break them and their store, and then hold the
// ledger against the record of a backend that pays whatever it is asked, and answers in every way.
// They run on Linux.
//
//	go test ./internal/test/torture -v -runs 2000 -faults 100 -seed 7
package torture
