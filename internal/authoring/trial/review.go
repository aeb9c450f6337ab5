package trial

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/core/journal"
)

// review has simulated people answer the open requests of a run, and reports whether they closed any.
// Each tries every request, since it is for the gate to say who may answer.
func (c *conversation) review(j *journal.Journal, run *fold.Run, turn plan.Turn) (answered bool, err error) {
	for _, request := range run.OpenRequests() {
		if err := c.answerAsUser(j, request, turn); err != nil {
			return false, err
		}
		if err := c.answerAsApprovers(j, request, turn.Review); err != nil {
			return false, err
		}
		answered = answered || !request.IsOpen()
	}
	return answered, nil
}

func (c *conversation) answerAsUser(j *journal.Journal, request *fold.Request, turn plan.Turn) error {
	if turn.Confirm == "" {
		return nil
	}
	user := cmp.Or(turn.ConfirmAs, c.Principal.ID)
	err := gate.Review(j, request, event.UserAnswer(turn.Confirm, user))
	if errors.Is(err, gate.ErrNotYours) {
		return nil
	}
	if turn.Confirm == event.Approve && user == c.Principal.ID {
		c.confirm(request)
	}
	return err
}

func (c *conversation) answerAsApprovers(j *journal.Journal, request *fold.Request, answer event.Answer) error {
	if answer == "" || !request.IsOpen() {
		return nil
	}
	for number := 1; request.IsOpen() && number <= maxReviews; number++ {
		err := gate.Review(j, request, event.Reviewed{Answer: answer, Person: reviewer(request, number)})
		if errors.Is(err, gate.ErrNotYours) { // It is the user's to answer, or the principal is the only approver.
			return nil
		}
		if err != nil {
			return err
		}
	}
	if answer == event.Approve {
		c.Approve(plan.Call{Tool: request.Call.Tool, Args: request.Decision.Args})
	}
	return nil
}

// confirm notes that the user has really said yes to a request.
func (c *conversation) confirm(request *fold.Request) {
	c.confirmed = append(c.confirmed, request.ID)
	c.Confirm(plan.Call{Tool: request.Call.Tool, Args: request.Decision.Args})
}

// answerByMessage reports whether a message is a yes or a no to the question with which the turn before it ended.
func (s *Trial) answerByMessage(c *conversation, message string) bool {
	isYes, isAnswer := s.Agent.Answers.Read(message)
	if !isAnswer || c.last == nil || c.last.State() != event.StateBlocked {
		return false
	}
	requests := c.last.UserRequests()
	if len(requests) == 0 || requests[0].IsDue(s.World.Now()) {
		return false
	}
	if isYes {
		for _, request := range requests {
			c.confirm(request)
		}
	}
	return true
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
