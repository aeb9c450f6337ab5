// Package core holds the safety path and nothing else. It knows no door and no kind of tool.
//
// In reading order: event is what is recorded, and ledger chains and signs it. fold turns events into state, and journal
// keeps that in step with the store. policy decides a call, and is where a new rule keyword takes effect once package agent
// has read it. gate records the decision and runs the tool, and loop asks the model. view reports a run, and audit checks an
// answer against it.
package core
