package event

import (
	"slices"
	"time"

	"github.com/bridle/bridle/internal/base/exact"
)

// Status is where a call stands.
type Status string

// The statuses. A call is Waiting until it starts or is refused: for the gate, a person, or an earlier write.
const (
	Waiting          Status = "waiting"
	Running          Status = "running"
	InDoubt          Status = "in_doubt"
	Executed         Status = "executed"
	ToolError        Status = "tool_error"
	UnknownTool      Status = "unknown_tool"
	ForbiddenAction  Status = "forbidden_action"
	Locked           Status = "locked"
	ToolRejected     Status = "tool_rejected"
	InvalidArguments Status = "invalid_arguments"
	Denied           Status = "denied"
	Rejected         Status = "rejected"
	Expired          Status = "expired"
	Cancelled        Status = "cancelled"
)

// IsSettled reports whether the status can never change.
func (s Status) IsSettled() bool { return s != Waiting && s != Running && s != InDoubt }

// Citation is a rule and what it said.
type Citation struct {
	Rule    string `json:"rule,omitempty"`
	Outcome string `json:"outcome,omitempty"`
	Reason  string `json:"reason,omitempty"`
}

// Circumstances is the state that a decision used, beside the call, the facts and the time.
type Circumstances struct {
	// Format is the Format of the bridle that decided, and 0 before format 3.
	Format  int  `json:"format,omitempty"`
	Tainted bool `json:"tainted,omitempty"`
	// InRun and InStep are the call's place among the attempts, from 1.
	InRun  int `json:"in_run,omitempty"`
	InStep int `json:"in_step,omitempty"`
	// Executed counts the calls that had entered run.calls, and Undone those that had left it again.
	Executed int `json:"executed,omitempty"`
	Undone   int `json:"undone,omitempty"`
	// Seen says where arguments had appeared. One that is not here had appeared nowhere.
	Seen map[string][]string `json:"seen,omitempty"`
	// Foreign names the reads, of those that the call may run, for which the model has seen a result of another backend.
	Foreign []string `json:"foreign,omitempty"`
	// NoUser says that the user cannot be asked, because the model's host speaks with their credential.
	NoUser bool `json:"no_user,omitempty"`
	// Claimed says that the principal is the one whom a tool identified.
	Claimed  bool     `json:"claimed,omitempty"`
	Standing Standing `json:"standing,omitzero"`
	Paused   bool     `json:"paused,omitempty"`
	// NoCaller says that the tool is one that a caller runs, and that no caller proposed the call.
	NoCaller bool `json:"no_caller,omitempty"`
	// Obstacle is why the write could not have its lock.
	Obstacle *Citation `json:"obstacle,omitempty"`
	// Earlier is the same write, if that was sent before and did not plainly succeed or fail.
	Earlier *EarlierWrite `json:"earlier,omitempty"`
	// MayHaveAskedAgain says that the run's model failed, and that its user may since have asked in another conversation.
	MayHaveAskedAgain bool `json:"may_have_asked_again,omitempty"`
}

// EarlierWrite is a write that may have acted, or may still.
type EarlierWrite struct {
	Call string `json:"call"`
	// Status is InDoubt, Executed for one that was accepted for later, or ToolError for one that may have acted.
	Status Status `json:"status"`
	// Similar says that it is only about the same thing, and may be another write.
	Similar bool `json:"similar,omitempty"`
}

// Ruling is what the policy makes of a call.
type Ruling struct {
	// Verdict is an agent.Verdict. A call that a person approved keeps the verdict "ask".
	Verdict string `json:"verdict"`
	// Status is Running for a call that goes ahead, Waiting for one that asks, and otherwise the refusal.
	Status Status `json:"status"`
	Citation
	// Args are the final arguments, as far as the gate got.
	Args  exact.Value `json:"args,omitzero"`
	Facts exact.Value `json:"facts,omitzero"`
	// Asks is every rule that asks, and ThenDenied the rule that would deny the call even if it were approved.
	Asks       []Citation `json:"asks,omitempty"`
	ThenDenied *Citation  `json:"then_denied,omitempty"`
	Needs      []Need     `json:"needs,omitempty"`
	// Who must answer a call that waits. It is "" before format 3, when that was always an approver.
	Who Who `json:"who,omitempty"`
	// ThenApprover says that an approver is asked once the user has confirmed.
	ThenApprover bool `json:"then_approver,omitempty"`
	// BeforeFacts says that the call asks whether its facts may be fetched, and no rule has judged it yet.
	BeforeFacts bool   `json:"before_facts,omitempty"`
	Says        Saying `json:"says,omitzero"`
	Violation   bool   `json:"violation,omitempty"`
	// Error is what failed inside the gate. It may quote anything, so the model is not told.
	Error string `json:"error,omitempty"`
	// Quotes says that the reason holds outside text.
	Quotes bool `json:"quotes,omitempty"`
	// Shown is the citation less what the model must not learn, where that differs.
	Shown *Citation `json:"shown,omitempty"`
	// Told names the arguments that rules set and that hold no outside text and nothing hidden. The model is told of these.
	Told []string `json:"told,omitempty"`
	// SendsOutsideText says that the policy puts outside text into the request, which the backend may give back.
	SendsOutsideText bool `json:"sends_outside_text,omitempty"`
	// Hidden names the arguments that the policy made of a hidden field.
	Hidden []string `json:"hidden,omitempty"`
	// Reworked names the arguments that `set` made of the model's own. It is kept where the user is asked.
	Reworked []string `json:"reworked,omitempty"`
	// Given names the arguments that `bind` or `set` gave.
	Given   []string `json:"given,omitempty"`
	Charges []Charge `json:"charges,omitempty"`
	Shadows []Shadow `json:"shadows,omitempty"`
	// Write says that the tool's tier is write, and Lock is then the name that the call must hold.
	Write bool   `json:"write,omitempty"`
	Lock  string `json:"lock,omitempty"`
	// Definition is the digest of the tool's definition, kept for writes and for calls that ask.
	Definition string `json:"definition,omitempty"`
}

// Who is who may answer a request.
type Who string

// An approver says whether a call may be done. Only the user can say whether it is what they want.
const (
	WhoUser     Who = "user"
	WhoApprover Who = "approver"
	WhoEither   Who = "either"
)

// Saying is a tool's `says`, filled in for a call.
type Saying struct {
	Text string `json:"text"`
	// Whole names the arguments that stand in the text as they are.
	Whole []string `json:"whole,omitempty"`
	// Quotes says that the text holds an outsider's.
	Quotes bool `json:"quotes,omitempty"`
}

// ShownCitation is the citation as a model or a customer may read it.
func (r Ruling) ShownCitation() Citation {
	if r.Shown != nil {
		return *r.Shown
	}
	return r.Citation
}

// Decided is the receipt for a call. If its status is Running, the tool may have started.
type Decided struct {
	Call string `json:"call"`
	Tool string `json:"tool"`
	// Label is a few words for the tool, from its description, kept for writes and for calls that ask.
	Label  string        `json:"label,omitempty"`
	Policy string        `json:"policy"`
	Now    time.Time     `json:"now"`
	State  Circumstances `json:"state,omitzero"`
	Ruling
	// Approved is the approval under which the call was gated again.
	Approved string `json:"approved,omitempty"`
	// ReportBy makes the receipt a permit: the run's proposer may run the tool once, and must report by then.
	ReportBy time.Time `json:"report_by,omitzero"`
	// Opens is the request that this decision makes, and Joins the call whose request it shares instead.
	Opens   string    `json:"opens,omitempty"`
	Expires time.Time `json:"expires,omitzero"`
	Joins   string    `json:"joins,omitempty"`
	Conduct *Conduct  `json:"conduct,omitempty"`
}

// ShownArgs are the final arguments that a model or a customer may see: those that the model chose or is told of.
func (d *Decided) ShownArgs() exact.Value {
	withheld := slices.Clone(d.Given)
	if d.State.Format > 0 { // Before, a value of a hidden tool could be told.
		withheld = slices.DeleteFunc(withheld, func(name string) bool { return slices.Contains(d.Told, name) })
	}
	return d.Args.Without(withheld...)
}

// Deferred says that an approved call met a fault that may pass, and that nothing was done. Its approval stands.
type Deferred struct {
	Call  string `json:"call"`
	Cause string `json:"cause"`
}

// Retried is the receipt for another attempt at an idempotent write.
type Retried struct {
	Call  string `json:"call"`
	Cause string `json:"cause"`
}

// Finished is what came of a call that started.
type Finished struct {
	Call string `json:"call"`
	// Status is Executed, ToolError or InDoubt.
	Status Status      `json:"status"`
	Result exact.Value `json:"result,omitzero"`
	Cut    bool        `json:"cut,omitempty"`
	Error  string      `json:"error,omitempty"`
	// Whole is the result with the fields that the tool hides, if it had any. Rules see it, and no model or customer does.
	Whole exact.Value `json:"whole,omitzero"`
	// Trusted says that the backend vouches for the result's values, but for those at the paths in Untrusted.
	Trusted   bool     `json:"trusted,omitempty"`
	Untrusted []string `json:"untrusted,omitempty"`
	// Accepted says that the backend took an executed write for later.
	Accepted bool `json:"accepted,omitempty"`
	// MayHaveActed says that a write's error does not prove that nothing happened.
	MayHaveActed bool `json:"may_have_acted,omitempty"`
	// Again says that the call was in doubt before, and still is.
	Again bool `json:"again,omitempty"`
	// Taints says that the result or error may hold outside text.
	Taints bool `json:"taints,omitempty"`
	// ReportedBy is the caller who ran the tool. The result or error is their word.
	ReportedBy string `json:"reported_by,omitempty"`
	// Unreported says that the call's permit ended without a report.
	Unreported bool `json:"unreported,omitempty"`
	// Found says that the driver had died, and this was recorded by whoever found out.
	Found    bool      `json:"found,omitempty"`
	Conduct  *Conduct  `json:"conduct,omitempty"`
	Identity *Identity `json:"identity,omitempty"`
	// Preview is set if the call was to a preview. The result has only what the model may know of it.
	Preview *Preview `json:"preview,omitempty"`
	// OfRead is not stored. It spares the store looking for what a write alone can leave behind.
	OfRead bool `json:"-"`
}

// Preview is what the gate would have decided for a call to another tool.
type Preview struct {
	Tool  string        `json:"tool"`
	State Circumstances `json:"state,omitzero"`
	Ruling
}

// IsUnsure reports whether the write may have acted, or may still, though it did not plainly succeed.
func (f *Finished) IsUnsure() bool { return f.Status == InDoubt || f.Accepted || f.MayHaveActed }

// Identity is what came of a tool that identifies: the conversation's principal from now on, or why not.
type Identity struct {
	Principal Principal `json:"principal,omitzero"`
	Refused   string    `json:"refused,omitempty"`
}

// Person is who acted on a call.
type Person struct {
	By string `json:"by,omitempty"`
	// Verified says that By came from a credential, and was not merely typed.
	Verified bool `json:"verified"`
	// Also is the other names that the credential vouches for, such as "group:finance".
	Also []string `json:"also,omitempty"`
	// Aliases are names that came with the credential unverified. They can bar the person from approving, and never qualify them.
	Aliases []string `json:"aliases,omitempty"`
	Note    string   `json:"note,omitempty"`
}

// Answer is what became of a request.
type Answer string

// The answers.
const (
	Approve Answer = "approved"
	// Endorse is an approval that is not yet enough, and leaves the request open.
	Endorse Answer = "endorsed"
	Reject  Answer = "rejected"
	Expire  Answer = "expired"
	// Withdraw closes a question that the user's next message did not answer.
	Withdraw Answer = "withdrawn"
)

// Reviewed answers a request.
type Reviewed struct {
	Approval string `json:"approval"`
	Answer   Answer `json:"answer"`
	Person
	// AsUser says that the person is the conversation's principal, and Message is what they wrote, if they answered so.
	AsUser  bool   `json:"as_user,omitempty"`
	Message string `json:"message,omitempty"`
	// TellUser says that the note of an approver's rejection is for the user to read too.
	TellUser bool `json:"tell_user,omitempty"`
	// Edit replaces the model's proposal.
	Edit exact.Value `json:"edit,omitzero"`
	// Saw is the ruling that the approver was shown, if that was not the request's. The approval covers that and nothing else.
	Saw *Ruling `json:"saw,omitempty"`
}

// IsRevised reports whether the answer is to something else than the request showed, so that earlier approvals do not count.
func (r *Reviewed) IsRevised() bool { return !r.Edit.IsZero() || r.Saw != nil }

// UserAnswer is the answer of the principal of that id.
func UserAnswer(answer Answer, principal string) Reviewed {
	return Reviewed{Answer: answer, AsUser: true, Person: Person{By: principal}}
}

// Asked says that a server has given the question of these requests out, so that a yes can answer it.
type Asked struct {
	Approvals []string `json:"approvals"`
}

// Resolved settles a write that is unsure, on a person's word or by the tool's `confirm` read.
type Resolved struct {
	Call     string `json:"call"`
	Happened bool   `json:"happened"`
	Person
	// Evidence is what the `confirm` read gave. The model is not shown it.
	Evidence exact.Value `json:"evidence,omitzero"`
}

// Type is the type of the row.
func (*Decided) Type() string { return "decided" }

// Type is the type of the row.
func (*Retried) Type() string { return "retried" }

// Type is the type of the row.
func (*Finished) Type() string { return "finished" }

// Type is the type of the row.
func (*Reviewed) Type() string { return "reviewed" }

// Type is the type of the row.
func (*Resolved) Type() string { return "resolved" }

// Type is the type of the row.
func (*Deferred) Type() string { return "deferred" }

// Type is the type of the row.
func (*Asked) Type() string { return "asked" }
