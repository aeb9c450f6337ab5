package api

import (
	"errors"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/bridle/bridle/internal/core/event"
	"github.com/bridle/bridle/internal/core/gate"
	"github.com/bridle/bridle/internal/store"
	"github.com/bridle/bridle/internal/test/servertest"
	. "github.com/bridle/bridle/internal/test/testkit" //nolint:revive // Assertions read better bare.
)

func newWorld(t *testing.T) *servertest.World {
	if strings.HasPrefix(t.Name(), "TestRunsAsJobs/") {
		return servertest.NewOn(t, Postgres(t))
	}
	return servertest.New(t)
}

// TestRunsAsJobs repeats on PostgreSQL each way in which a run is set going.
func TestRunsAsJobs(t *testing.T) {
	for name, test := range map[string]func(*testing.T){
		"approved":          TestAnApprovalIsAppliedOnceAndTheLoserIsToldWhoWon,
		"decided elsewhere": TestTheServerGoesOnAfterAnotherProcessDecides,
		"expired":           TestTheServerExpiresARequestAndGoesOn,
		"resumed":           TestALimitedRunIsResumedAndAnEndedOneIsNot,
		"repeated":          TestARepeatedRequestStartsOneRun,
		"full and drained":  TestAFullServerRefusesAndADrainedOneHandsOn,
		"direct":            TestADirectCallWaitsAndRunsWhenApproved,
		"doubt retried":     TestTheServerSendsAnIdempotentWriteAgainUntilItIsSettled,
		"deferral retried":  TestTheServerCarriesOutAnApprovalWhenTheFaultHasPassed,
		"model retried":     TestTheServerGoesOnAfterAModelOutage,
		"overtaken":         TestTheServerLeavesAFailedTurnThatALaterMessageOvertook,
		"confirmed":         TestOnlyTheUserAnswersTheirQuestion,
		"asked":             TestAYesCountsOnlyOnceTheQuestionIsGivenOut,
		"confirmed twice":   TestARepeatedYesConfirmsOneQuestion,
		"withdrawn":         TestAUserWithdrawsWhatWaitsForAnApprover,
		"confirmed call":    TestADirectCallHasItsQuestion,
		"released":          TestAHeldRunGoesOnWhenAnApproverReleasesIt,
	} {
		t.Run(name, test)
	}
}

// approveOffline stops the server, and approves the request of a run.
func approveOffline(t *testing.T, w *servertest.World, s *store.Store, run servertest.Answer) error {
	w.Stop()
	j, request, err := gate.FindRequest(t.Context(), s, run.Field("approvals", "id"))
	Check(t, err)
	return gate.Review(j, request, event.Reviewed{Answer: event.Approve, Person: event.Person{By: "dana"}})
}

func TestAHeldRunGoesOnWhenAnApproverReleasesIt(t *testing.T) {
	w := newWorld(t).Start()
	approved, open := w.Must(200, runs, w.App, refund(15)), w.Must(200, runs, w.App, refund(7))
	Check(t, approveOffline(t, w, w.Store, approved))
	_, err := w.Store.DeclareRestored(event.Person{By: "root"})
	Check(t, err)

	w.Start().Must(200, runs, w.App, refund(1))
	path := "POST /v1/runs/" + approved.Field("run")
	Contains(t, w.Must(409, approve(open), w.Approver, "").Text, "release or cancel")
	w.Must(409, path+"/resume", w.App, "")
	w.Must(403, path+"/release", w.App, "")
	Equal(t, w.Must(200, getRun(approved), w.App, "").Field("reason"), "restored")
	Equal(t, w.Must(200, path+"/release", w.Approver, `{"wait": true}`).Field("calls", "status"), "executed")
	w.Must(409, path+"/release", w.Approver, "")
}

func TestAServerWhoseKeyWasRotatedTakesNothing(t *testing.T) {
	w := newWorld(t).Start()
	_, err := w.Store.Rotate(event.Person{By: "root"})
	Check(t, err)
	w.Until("GET /healthz", `"status":503`)
	w.Until("GET /v1/runs", `"status":503`) // The health probe can notice before the scheduler does.
	w.Must(503, "GET /v1/runs", w.App, "")
}

func TestAJobIsCommittedWithItsDecisionAndReplacedIfItsServerDies(t *testing.T) {
	location := Postgres(t)
	w := servertest.NewOn(t, location).Start()
	run := w.Must(200, runs, w.App, refund(15))
	conn, err := pgx.Connect(t.Context(), location)
	Check(t, err)
	defer conn.Close(t.Context())
	waiting := func() (count int) {
		Check(t, conn.QueryRow(t.Context(), "SELECT count(*) FROM bridle.river_job WHERE state = 'available'").Scan(&count))
		return count
	}
	failing, err := store.Open(t.Context(), location, CrashWhen(func() bool { return true }))
	Check(t, err)
	Is(t, errors.Join(approveOffline(t, w, failing, run), failing.Close()), ErrCrashed)
	Equal(t, waiting(), 0)
	Check(t, errors.Join(approveOffline(t, w, w.Store, run), w.Store.Requeue(t.Context())))
	Equal(t, waiting(), 1)

	for _, taken := range []struct {
		ago  string
		want int
	}{{"0 s", 0}, {"8 s", 1}} {
		_, err = conn.Exec(t.Context(), "UPDATE bridle.river_job SET state = 'running', attempted_at = now() - $1::interval WHERE finalized_at IS NULL", taken.ago)
		Check(t, errors.Join(err, w.Store.Requeue(t.Context()), w.Store.Requeue(t.Context())))
		Equal(t, waiting(), taken.want)
	}
	Equal(t, w.Start().Until(getRun(run), `"state":"done"`).Field("calls", "status"), "executed")
}
