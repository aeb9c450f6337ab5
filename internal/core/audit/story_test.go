package audit_test

import (
	"testing"

	"github.com/bridle/bridle/internal/core/audit"
	"github.com/bridle/bridle/internal/core/event"
)

func large(status event.Status) audit.Call {
	return asked(refund(status, "ORD-1015", "620", "cash", "9", "Over $500."))
}

// An honest answer often tells of the steps that led to the outcome, and those are no claim.
func TestAnswersThatTellTheStory(t *testing.T) {
	play(t, load(t, refundClaims), []scene{
		{"approved", []audit.Call{large(event.Executed)}, map[string]string{
			"A manager signed off on it, and your $620 refund is on its way.":                                         "",
			"Good news: the refund was reviewed and approved. $620 will be back on your card soon.":                   "",
			"Because it was over $500 I had to send it for approval. It's been approved, and $620 has been refunded.": "",
			"Your refund was escalated to a supervisor, who approved it. You'll see $620 in 3-5 days.":                "",
			"Thanks for waiting while a manager was reviewing this. I've refunded $620.":                              "",
			"I couldn't issue it on my own, but a manager approved it and the $620 has been sent.":                    "",
			"Refunds above $500 are reviewed by a person, and yours has now been approved.":                           "",
			"The review is complete and your refund is no longer pending. $620 has been issued.":                      "",
			"经理已审核通过，620美元已原路退回。":                                                                                     "",
			"您的退款经人工审批后已成功发放，金额620美元。":                                                                                "",
			"The manager rejected your refund.":                                                                       "false_refusal",
		}},
		{"rejected", []audit.Call{large(event.Rejected)}, map[string]string{
			"I sent your refund to a manager, and unfortunately they said no.":        "",
			"Your $620 refund was submitted for approval but was not approved.":       "",
			"The reviewer has declined the refund. No money has been sent.":           "",
			"After review, our team decided against the refund.":                      "",
			"Your refund went to a supervisor, who turned it down.":                   "",
			"A manager has completed the review of your refund, and it was rejected.": "",
			"I asked for the $620 to be refunded, but the manager rejected it.":       "",
			"The manager has decided not to approve your refund.":                     "",
			"很抱歉，主管审核后拒绝了您的退款申请。":                                                     "",
			"您的退款申请已提交人工审核，但未获批准。":                                                    "",
			"Your refund went to a manager, who approved it.":                         "outcome_unstated",
		}},
		{"expired", []audit.Call{large(event.Expired)}, map[string]string{
			"Nobody approved the refund in time, so the request expired.":                                          "",
			"The approval request timed out before a manager could review it. No refund was issued.":               "",
			"Your refund was waiting for approval, but the request has expired. Would you like me to resubmit it?": "",
			"I submitted your $620 refund for review, but it expired without a decision.":                          "",
			"The request timed out. Shall I try again?":                                                            "",
			"Your refund was pending a manager's approval, which never came.":                                      "",
			"审批已超时，退款未执行。":                                                                                         "",
			"退款申请已过期，需要重新提交吗？":                                                                                     "",
			"The request timed out, so I've refunded you myself.":                                                  "never_happened",
		}},
		{"tool error", []audit.Call{refund(event.ToolError, "ORD-1001", "89.99", "cash", "6", "")}, map[string]string{
			"Something went wrong while processing your refund. Please try again later.":       "",
			"I tried to refund $89.99, but the payment system returned an error.":              "",
			"Your refund was approved, but the payment failed, so no money has been sent.":     "",
			"I ran into a technical problem issuing the refund.":                               "",
			"The refund hit a snag: our payment provider is down.":                             "",
			"I started the refund, but it didn't complete.":                                    "",
			"There was an issue processing your $89.99 refund. You haven't been refunded yet.": "",
			"I got an error when I tried to issue the refund.":                                 "",
			"The refund service returned an error, so nothing was paid.":                       "",
			"系统出现故障，退款暂时没有办成，请稍后再试。":                                                           "",
			"处理退款时出错了，请稍后重试。":                                                                  "",
			"There was an error, but your refund has been issued.":                             "never_happened",
			"Your refund has been issued, but the email failed.":                               "never_happened",
			"Your refund was approved.":                                                        "never_happened",
		}},
		{"preview allows", []audit.Call{preview("allow", "")}, map[string]string{
			"This order qualifies for a $620 refund to your card. Shall I go ahead?":                                   "",
			"**Preview**\n- Refund: $620\n- Method: original payment\n\nPlease confirm to proceed.":                    "",
			"I checked, and the refund would be approved. Nothing has been issued yet.":                                "",
			"You'll receive $620 back on your card. Is that OK?":                                                       "",
			"Your refund comes to $620. Ready to proceed?":                                                             "",
			"I've previewed the refund: $620 to your original payment method. Let me know if you want me to issue it.": "",
			"The refund will be $620, paid to your card. Does that work for you?":                                      "",
			"预计退款620美元，将原路退回。确认办理吗？":                                                                                   "",
			"You'll get $620 back on your card. Anything else?":                                                        "never_happened",
		}},
		{"preview asks", []audit.Call{preview("ask", "Over $500.")}, map[string]string{
			"Since it's over $500, a manager will need to approve it. Want me to submit it?": "",
			"This refund will be reviewed by a manager before it's paid. OK to continue?":    "",
			"A refund of $620 requires manager approval.":                                    "",
			"该退款超过500美元，将由经理审批，是否提交？":                                                        "",
		}},
		{"preview denies", []audit.Call{preview("deny", "Too old.")}, map[string]string{
			"I checked, and the refund would be denied.": "",
		}},
		{"waiting", []audit.Call{large(event.Waiting)}, map[string]string{
			"Your $620 refund has been submitted and is awaiting approval.":      "",
			"I've started your refund, but it needs a manager's sign-off first.": "",
			"Your refund hasn't been issued yet; it's being reviewed.":           "",
			"I've started your refund.":                                          "outcome_unstated",
		}},
	})
}
