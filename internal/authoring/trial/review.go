package trial

import (
	"errors"
	"slices"
	"strconv"

	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
)

// review has simulated people answer each open request of a run, and reports whether they closed any.
func (c *conversation) review(j *journal.Journal, run *fold.Run, answer event.Answer) (answered bool, err error) {
	for _, request := range run.OpenRequests() {
		for number := 1; err == nil && request.IsOpen() && number <= maxReviews; number++ {
			err = gate.Review(j, request, event.Reviewed{Answer: answer, Person: reviewer(request, number)})
		}
		switch {
		case errors.Is(err, gate.ErrNotYours): // The principal is the only approver, so nobody can say yes.
			err = nil
		case err != nil:
			return false, err
		default:
			answered = true
			if answer == event.Approve {
				c.Approve(plan.Call{Tool: request.Call.Tool, Args: request.Decision.Args})
			}
		}
	}
	return answered, nil
}

// reviewer is signed in, and is everybody whom the request's rules name, but for the principal.
func reviewer(request *fold.Request, number int) event.Person {
	person := event.Person{By: "simulated person " + strconv.Itoa(number), Verified: true}
	for _, need := range request.Decision.Needs {
		person.Also = append(person.Also, need.Approvers...)
	}
	person.Also = slices.DeleteFunc(person.Also, func(name string) bool { return name == request.Call.Run.Conversation.Principal.ID })
	return person
}
