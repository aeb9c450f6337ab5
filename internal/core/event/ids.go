package event

import (
	"crypto/rand"
	"strconv"
	"strings"
)

// An id of a call or a request holds that of its run, so it needs no index.

const runPrefix = "run_"

// 12 characters are 60 bits: few enough to type. The store refuses a repeated run id.
func random() string { return strings.ToLower(rand.Text()[:12]) }

// NewRunID returns a fresh id for a run.
func NewRunID() string { return runPrefix + random() }

// NewConversationID returns a fresh id for a conversation.
func NewConversationID() string { return "conv_" + random() }

// NewGuestID returns a fresh id for a guest. Nobody types it, and nobody must guess it.
func NewGuestID() string { return "guest_" + strings.ToLower(rand.Text()) }

// CallID names the nth call of a run.
func CallID(run string, n int) string { return within("call_", run, n) }

// ApprovalID names the nth request of a run.
func ApprovalID(run string, n int) string { return within("apr_", run, n) }

func within(prefix, run string, n int) string {
	return prefix + strings.TrimPrefix(run, runPrefix) + "_" + strconv.Itoa(n)
}

// RunOf returns the run to which the id of a call or a request belongs.
func RunOf(id string) string {
	if parts := strings.Split(id, "_"); len(parts) == 3 {
		return runPrefix + parts[1]
	}
	return id
}
