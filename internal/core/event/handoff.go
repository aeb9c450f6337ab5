package event

// HandedOff gives the conversation to people, because that call was carried out. No model is asked until it is handed back.
type HandedOff struct {
	Call string `json:"call"`
	// Summary is the model's own words.
	Summary string `json:"summary"`
}

// StaffReplied is what a person wrote to the user of a conversation that is handed off. Its run is the user's latest turn.
type StaffReplied struct {
	Message string `json:"message"`
	Person
}

// HandedBack gives the conversation to the model again. Its run is the user's latest turn.
type HandedBack struct{ Person }

// Type is the type of the row.
func (*HandedOff) Type() string { return "handed_off" }

// Type is the type of the row.
func (*StaffReplied) Type() string { return "staff_replied" }

// Type is the type of the row.
func (*HandedBack) Type() string { return "handed_back" }
