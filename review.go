package bridle

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/bridle/bridle/internal/base/exact"
	"github.com/bridle/bridle/internal/core/event"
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

// Confirm gives the user's yes to a request, as a button would, and goes on with its run. The principal is the user's id.
// A typed yes needs no call of its own: give it to [Agent.Run] as their next message.
func (a *Agent) Confirm(ctx context.Context, approval, principal string) (Run, error) {
	return a.store.report(a.runtime.Review(ctx, approval, event.UserAnswer(event.Approve, principal)))
}

// Decline gives the user's no to a request. The model is told, and the run goes on.
func (a *Agent) Decline(ctx context.Context, approval, principal string) (Run, error) {
	return a.store.report(a.runtime.Review(ctx, approval, event.UserAnswer(event.Reject, principal)))
}

func (a *Agent) review(ctx context.Context, id string, review event.Reviewed) (Run, error) {
	if err := checkNamed(review.By); err != nil {
		return Run{}, err
	}
	return a.store.report(a.runtime.Review(ctx, id, review))
}

// Resolve says what came of a write that is in doubt, and goes on with its run. The write is not sent again,
// but if it did not happen, the model may propose it anew.
func (a *Agent) Resolve(ctx context.Context, call string, person Person, happened bool) (Run, error) {
	if err := checkNamed(person.By); err != nil {
		return Run{}, err
	}
	return a.store.report(a.runtime.Resolve(ctx, call, event.Resolved{Happened: happened, Person: event.Person(person)}))
}

// Cancel ends a run, so that nothing more starts. It waits for a write that is under way, to say what came of it.
func (a *Agent) Cancel(ctx context.Context, run, by string) (Run, error) {
	if err := checkNamed(by); err != nil {
		return Run{}, err
	}
	return a.store.report(a.runtime.Cancel(ctx, run, by))
}

func checkNamed(by string) error {
	if strings.TrimSpace(by) == "" {
		return errors.New("the ledger records who decides; give their name")
	}
	return nil
}
