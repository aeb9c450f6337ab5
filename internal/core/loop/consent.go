package loop

import (
	"slices"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/fold"
	"github.com/bridle/bridle/internal/core/journal"
	"github.com/bridle/bridle/internal/store"
)

// answerQuestion applies a message that is a yes or a no to the question before it, and returns the run that waited.
// It returns nil for any other message.
func (l *Loop) answerQuestion(j *journal.Journal, turn Turn) (*fold.Run, error) {
	isYes, isAnswer := l.Agent.Answers.Read(turn.Message)
	if !isAnswer || turn.Call != nil {
		return nil, nil
	}
	arrivedAfter := j.LastSeq
	if turn.ArrivedAfter > 0 {
		arrivedAfter = turn.ArrivedAfter
	}
	var answered *fold.Run
	err := j.Record(store.Synced, func(c *journal.Change) error {
		if err := l.admit(j.Conversation, turn); err != nil {
			return err
		}
		run := j.AwaitingYes(arrivedAfter)
		isDueOrUnseen := func(request *fold.Request) bool {
			return request.IsDue(c.Now()) || (turn.Shown != nil && !slices.Contains(turn.Shown, request.ID))
		}
		if run == nil || !speaksFor(turn.Principal, run) || slices.ContainsFunc(run.UserRequests(), isDueOrUnseen) {
			return nil
		}
		if err := l.CheckMayDrive(c.Context(), c.Reader, run); err != nil {
			return err
		}
		if err := turn.claimKeys(c.Tx, run.ID); err != nil {
			return err
		}
		if err := l.keepCredentials(c, j.Conversation, run.ID, turn); err != nil {
			return err
		}
		answer := event.Reject
		if isYes {
			answer = event.Approve
		}
		for _, request := range run.UserRequests() {
			c.Add(request.Call.Run.ID, userAnswer(request, answer, turn.Message))
		}
		answered = run
		return nil
	}, turn.keyReads)
	if err != nil {
		return nil, err
	}
	return answered, nil
}

// speaksFor is false where a principal who was vouched for began the run, and the message only claims to be theirs.
func speaksFor(sender event.Principal, run *fold.Run) bool {
	return sender.Verified || !run.Caller.Verified
}

func userAnswer(request *fold.Request, answer event.Answer, message string) *event.Reviewed {
	principal := request.Call.Run.Conversation.Principal
	return &event.Reviewed{Approval: request.ID, Answer: answer, AsUser: true, Message: message,
		Person: event.Person{By: principal.ID, Verified: principal.Verified}}
}

// withdrawQuestions closes what the user was asked and has not answered, so that a later yes confirms nothing.
func withdrawQuestions(c *journal.Change, conversation *fold.Conversation, sender event.Principal) {
	var withdrawn []*fold.Request
	for _, run := range conversation.Runs {
		requests := run.UserRequests()
		if run.Direct || len(requests) == 0 || !speaksFor(sender, run) {
			continue
		}
		for _, request := range requests {
			if slices.Contains(withdrawn, request) { // Two runs may share one.
				continue
			}
			withdrawn = append(withdrawn, request)
			c.Add(request.Call.Run.ID, userAnswer(request, event.Withdraw, ""))
		}
		if !hasOtherBusiness(run) {
			c.Add(run.ID, &event.Stopped{Reason: event.ReasonCancelled, By: conversation.Principal.ID,
				Detail: "The user did not confirm, and went on to something else. Nothing more will start."})
		}
	}
}

// hasOtherBusiness reports whether a run has a call that somebody else must decide, or has decided, or that has started.
func hasOtherBusiness(run *fold.Run) bool {
	return slices.ContainsFunc(run.Unsettled(), func(own *fold.Call) bool {
		call := own.Shared()
		isQuestion := call.Request.IsOpen() && call.Request.IsForUser()
		return call.Status != event.Waiting || (call.Request != nil && !isQuestion)
	})
}
