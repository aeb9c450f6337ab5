package bridle

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/bridle/bridle/internal/event"
	"github.com/bridle/bridle/internal/exact"
	"github.com/bridle/bridle/internal/fold"
	"github.com/bridle/bridle/internal/gate"
	"github.com/bridle/bridle/internal/journal"
	"github.com/bridle/bridle/internal/loop"
)

// Person is who decides, and why.
type Person struct {
	// By is their name, which is required.
	By string `json:"by,omitempty"`
	// Verified says that By came from a login, and was not merely typed.
	Verified bool `json:"verified"`
	// Also is the other names that the login vouches for, such as "group:finance", for a rule's approvers.
	Also []string `json:"also,omitempty"`
	// Aliases are names that the login gave and did not verify. They keep the person from approving their own call, or approving
	// twice, and never count towards a rule's approvers.
	Aliases []string `json:"aliases,omitempty"`
	// Note is for the record. The model is told it too.
	Note string `json:"note,omitempty"`
}

// Approve approves a request, and goes on with its run. The gate runs again on fresh facts, and the call goes ahead only
// if it is still the one that was shown. Where several must approve, the request stays open until enough have.
//
// An edit that is not nil takes the place of all of [Approval.Proposed], and is gated like any other proposal.
// One that does not fit the tool is an error, and leaves the request open.
func (a *Agent) Approve(ctx context.Context, approval string, person Person, edit json.RawMessage) (Run, error) {
	review := event.Reviewed{Answer: event.Approve, Person: event.Person(person)}
	if edit != nil {
		var err error
		if review.Edit, err = exact.Parse(string(edit)); err != nil {
			return Run{}, fmt.Errorf("the edit: %w", err)
		}
	}
	return a.review(ctx, approval, review)
}

// Reject rejects a request. The model is told, and the run goes on.
func (a *Agent) Reject(ctx context.Context, approval string, person Person) (Run, error) {
	return a.review(ctx, approval, event.Reviewed{Answer: event.Reject, Person: event.Person(person)})
}

func (a *Agent) review(ctx context.Context, id string, review event.Reviewed) (Run, error) {
	j, request, err := gate.FindRequest(ctx, a.store.ledger, id)
	if err != nil {
		return Run{}, err
	}
	run := request.Call.Run
	if err = a.mayDecide(run, review.By); err == nil && request.IsOpen() {
		err = gate.CheckEdit(a.loop.Agent, request, review.Edit)
	}
	if err == nil {
		err = gate.Review(j, request, review)
	}
	return a.goOn(ctx, j, run, err)
}

// Resolve says what came of a write that is in doubt, and goes on with its run. The write is not sent again,
// but if it did not happen, the model may propose it anew.
func (a *Agent) Resolve(ctx context.Context, call string, person Person, happened bool) (Run, error) {
	j, found, err := gate.FindCall(ctx, a.store.ledger, call)
	if err != nil {
		return Run{}, err
	}
	if err = a.mayDecide(found.Run, person.By); err == nil {
		err = gate.Resolve(ctx, j, found, event.Resolved{Happened: happened, Person: event.Person(person)})
	}
	return a.goOn(ctx, j, found.Run, err)
}

// Cancel ends a run, so that nothing more starts. It waits for a write that is under way, to say what came of it.
func (a *Agent) Cancel(ctx context.Context, run, by string) (Run, error) {
	j, found, err := journal.OpenRun(ctx, a.store.ledger, run)
	if err != nil {
		return Run{}, err
	}
	if err = a.mayDecide(found, by); err == nil {
		err = loop.Cancel(ctx, j, found, by)
	}
	return a.store.report(found, err)
}

func (a *Agent) mayDecide(run *fold.Run, by string) error {
	if strings.TrimSpace(by) == "" {
		return errors.New("the ledger records who decides; give their name")
	}
	return a.owns(run)
}
