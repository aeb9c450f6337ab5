// Package reporting holds what reads a ledger after the fact: the replay, the audit log, and the parts of their HTML pages.
package reporting
