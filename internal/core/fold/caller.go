package fold

import "github.com/bridle/bridle/internal/core/event"

// IsStartedBy reports whether the run's caller has the sender's id, and was vouched for exactly if the sender is.
func (r *Run) IsStartedBy(sender event.Principal) bool {
	return r.Caller.ID == sender.ID && r.Caller.Verified == sender.Verified
}

// SharesCaller reports whether two runs are surely one person's.
func (r *Run) SharesCaller(other *Run) bool {
	return r.IsStartedBy(other.Caller) && (r.Caller.Verified || r.Conversation.ID == other.Conversation.ID)
}
