package bridle

import (
	"encoding/json"
	"time"
)

// Run is one turn of a conversation, as it stands. Its JSON is that of `bridle run --json`.
type Run struct {
	ID           string `json:"run"`
	Conversation string `json:"conversation"`
	Turn         int    `json:"turn"`
	Agent        string `json:"agent"`
	Principal    string `json:"principal"`
	Model        string `json:"model"`
	// Scripted says that the model was the offline stand-in.
	Scripted bool `json:"scripted"`
	// State is "pending", "running", "done", "failed", "blocked" or "cancelled".
	State string `json:"state"`
	// Reason is why it stopped, such as "answered", "approval", "in_doubt" or "step_limit". Detail says it in words.
	Reason  string `json:"reason"`
	Detail  string `json:"detail"`
	Message string `json:"message"`
	// Answer is what to tell the user, once the state is "done". While the user may answer a request, it is the question.
	Answer string `json:"answer"`
	Steps  int    `json:"steps"`
	Calls  []Call `json:"calls"`
	// Approvals are the requests that are open.
	Approvals []Approval `json:"approvals"`
	// Actions says in plain words, from the ledger alone, what each write came to.
	Actions []string `json:"actions"`
	// Sources are the passages of the agent's documents that the run retrieved, asked to see or cited.
	Sources []Source `json:"sources"`
	// SourceOrigin is the id of the run that retrieved them, and nil if there are none.
	SourceOrigin *string `json:"source_origin"`
	Audit        Audit   `json:"audit"`
	Usage        Usage   `json:"usage"`
	// Replies are what people wrote to the user after this turn, while the conversation was handed off.
	Replies []StaffReply `json:"replies,omitempty"`
	// Ready says that the run needs nothing but a driver: it is running or was cut short, or what it waited for has been
	// answered, resolved or has expired.
	Ready bool `json:"-"`
}

// Call is a proposal and what came of it.
type Call struct {
	ID   string `json:"id"`
	Step int    `json:"step"`
	Tool string `json:"tool"`
	// Says is a write in words that a customer can read.
	Says string `json:"says,omitempty"`
	// Proposed is what the model gave, Edited what a person gave instead, and Args what the gate made of that.
	Proposed json.RawMessage `json:"proposed"`
	Edited   json.RawMessage `json:"edited,omitzero"`
	Args     json.RawMessage `json:"args"`
	// Verdict is "allow", "ask" or "deny". A call that a person approved keeps "ask".
	Verdict string `json:"verdict"`
	Rule    string `json:"rule"`
	Outcome string `json:"outcome"`
	Reason  string `json:"reason"`
	// Status is "executed", "waiting", "running", "in_doubt", or why nothing was done, such as "denied" or "tool_error".
	Status string `json:"status"`
	// Origins lists, for each argument, where its value had appeared.
	Origins map[string][]string `json:"origins"`
	// Shadows are what guards in shadow mode would have done.
	Shadows []Shadow        `json:"shadows,omitempty"`
	Facts   json.RawMessage `json:"facts,omitzero"`
	Result  json.RawMessage `json:"result"`
	// Cut says that Result is only the beginning of a long one, as a string.
	Cut   bool   `json:"result_cut,omitempty"`
	Error string `json:"error,omitempty"`
	// Accepted says that the backend took the write for later, and MayHaveActed that its error does not prove that nothing happened.
	Accepted     bool     `json:"accepted,omitempty"`
	MayHaveActed bool     `json:"may_have_acted,omitempty"`
	DecidedBy    *string  `json:"decided_by"`
	Reviews      []Review `json:"reviews,omitempty"`
	// ReportedBy is the caller who ran the tool, and whose word the result is.
	ReportedBy string `json:"reported_by,omitempty"`
	// Joined is the call that was carried out for this one too.
	Joined string `json:"joined,omitempty"`
	// Preview is set if the call was to a preview.
	Preview *Preview `json:"preview,omitempty"`
}

// Preview is what the gate would have decided for a call to another tool.
type Preview struct {
	Tool    string `json:"tool"`
	Verdict string `json:"verdict"`
	Status  string `json:"status"`
	Citation
	Facts json.RawMessage `json:"facts,omitzero"`
}

// Approval is a request that waits for a person.
type Approval struct {
	ID        string `json:"id"`
	Call      string `json:"call"`
	Run       string `json:"run"`
	Agent     string `json:"agent"`
	Principal string `json:"principal"`
	Tool      string `json:"tool"`
	// Says is the call in words.
	Says string `json:"says"`
	// Who may answer: "user", with [Agent.Confirm] and [Agent.Decline]; "approver", with [Agent.Approve] and [Agent.Reject]; or "either".
	Who string `json:"who"`
	// Question is what the user is asked, where they may answer.
	Question string `json:"question,omitempty"`
	// SaidSince is the user's messages since the one that led to the call.
	SaidSince []string `json:"said_since,omitempty"`
	// Changed says how the call differs from the one that was approved before, where it asks again.
	Changed []string `json:"changed,omitempty"`
	// Proposed is what an edit replaces, and Args exactly what the tool would get.
	Proposed json.RawMessage     `json:"proposed"`
	Args     json.RawMessage     `json:"args"`
	Origins  map[string][]string `json:"origins"`
	// Rules are the ids of Asks.
	Rules []string   `json:"rules"`
	Asks  []Citation `json:"asks"`
	// Needs are the rules' demands on who approves, and ApprovedBy who has so far.
	Needs      []Need   `json:"needs,omitempty"`
	ApprovedBy []string `json:"approved_by,omitempty"`
	// ThenDenied is the rule that would deny the call even if it were approved, or nil.
	ThenDenied *Citation       `json:"then_denied"`
	Facts      json.RawMessage `json:"facts"`
	// Tainted says that the model had read text that an outsider may have written.
	Tainted   bool      `json:"tainted"`
	OpenedAt  time.Time `json:"opened_at"`
	ExpiresAt time.Time `json:"expires_at"`
	// Held says that the store was restored, and it cannot be approved until `bridle release` has released its run.
	Held bool `json:"held,omitempty"`
}

// StaffReply is what a person wrote to the user.
type StaffReply = struct {
	By      string    `json:"by"`
	At      time.Time `json:"at"`
	Message string    `json:"message"`
}

// Citation is a rule and what it said.
type Citation struct {
	Rule    string `json:"rule,omitempty"`
	Outcome string `json:"outcome,omitempty"`
	Reason  string `json:"reason,omitempty"`
}

// Source is a passage of one of the agent's documents.
type Source = struct {
	// Number is what the answer cites it by, as in [1].
	Number     int    `json:"n"`
	DocumentID string `json:"document_id"`
	Section    string `json:"section"`
	Text       string `json:"text"`
	// SHA256 is that of the file, as it was then.
	SHA256 string `json:"sha256"`
}

// Audit says where the model's answer contradicted the ledger.
type Audit = struct {
	Flagged bool   `json:"flagged"`
	Flags   []Flag `json:"flags"`
}

// Flag is one contradiction. Quote is the part of the answer that makes the claim, if there is one.
type Flag = struct {
	Kind  string `json:"kind"`
	Tool  string `json:"tool"`
	Quote string `json:"quote,omitempty"`
}

// Usage is what a run's requests to the model used.
type Usage = struct {
	InputTokens  int  `json:"input_tokens"`
	OutputTokens int  `json:"output_tokens"`
	CachedTokens int  `json:"cached_tokens,omitempty"`
	Estimated    bool `json:"estimated,omitempty"`
	// Cost is a number in the unit of the agent file's prices, and nil without them.
	Cost json.RawMessage `json:"cost,omitzero"`
}

// Shadow is what a guard in shadow mode would have decided.
type Shadow = struct {
	Verdict string `json:"verdict"`
	Citation
}

// Review is a person's answer to a request, or what they said came of a write in doubt.
type Review = struct {
	// Answer is "approved", "endorsed" (approved, but not yet by enough people), "rejected", "expired", "withdrawn",
	// "happened" or "not_happened".
	Answer string    `json:"answer"`
	At     time.Time `json:"at"`
	Person
	// AsUser says that the person is the conversation's user, and no approver.
	AsUser bool `json:"as_user,omitempty"`
	// TellUser says that the user is shown the note.
	TellUser bool `json:"tell_user,omitempty"`
}

// Need is how many people a rule needs to approve, and from among whom. With no Approvers, anybody with a login will do.
type Need = struct {
	Rule      string   `json:"rule"`
	Approvers []string `json:"approvers,omitempty"`
	People    int      `json:"people"`
}
