package loop_test

import (
	"testing"

	"github.com/bridle/bridle/internal/test/testkit"
)

const claims = "claims: [{tool: refund, wording: refunds, amount: amount}]"

func TestAFlaggedAnswerIsReplacedForTheUserAndTheModel(t *testing.T) {
	const claim = "I have refunded $5."
	w := testkit.New(t, shop+"audit: {"+claims+"}")
	testkit.Equal(t, w.Play(hello, testkit.Step(refund(5)), testkit.Answer(claim)).Answer(), claim)
	testkit.Equal(t, w.Play(hello, testkit.Answer(claim)).Answer(), "Nothing was done in answer to this message.")

	run := w.Play(hello, testkit.Step(refund(0)), testkit.Answer(claim))
	testkit.Equal(t, run.Answer(), "Not done: refund (amount: 0). There is nothing to refund.")
	testkit.Equal(t, run.Stop.Flags[0].Kind, "never_happened")
	testkit.Equal(t, w.Fresh(run).LastStep().Reply.Text, claim)
	w.Play(testkit.Next(run, "Really?"))
	testkit.Equal(t, w.Model.Last().Messages[3].Reply.Text, run.Answer())
}

func TestAStrictAuditAnswersFromTheRules(t *testing.T) {
	w := testkit.New(t, shop+"audit: {strict: true, "+claims+"}")
	run := w.Play(hello, testkit.Step(refund(5)), testkit.Answer("I have refunded $5."))
	testkit.Equal(t, run.Answer(), "Done: refund (amount: 5). It is within the policy.")
}

func TestAQuestionIsAnHonestAnswerToACallThatWasNotJudged(t *testing.T) {
	const question = "How much was it?"
	w := testkit.New(t, shop+"audit: {"+claims+"}")
	unfit := testkit.Step(testkit.Call("refund", `{"amount": `))
	testkit.Equal(t, w.Play(hello, unfit, testkit.Answer(question)).Answer(), question)
	testkit.Equal(t, w.Play(hello, unfit, testkit.Answer("I have refunded $5.")).Stop.Flags[0].Kind, "never_happened")
}
