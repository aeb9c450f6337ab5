package event

// Restored says that the store has forgotten whatever followed the row before. Each unfinished run then stops as Held.
type Restored struct {
	Cause string `json:"cause"`
	// Person is empty if bridle noticed by itself.
	Person
}

// Released is a person's word that a held run may go on. The event after it says how the run then stands.
type Released struct{ Person }

// Rotated says that another key signs the chain from this row on. Both are public keys.
type Rotated struct {
	Previous string `json:"previous"`
	Key      string `json:"key"`
	Person
}

// Type is the type of the row.
func (*Restored) Type() string { return "restored" }

// Type is the type of the row.
func (*Released) Type() string { return "released" }

// Type is the type of the row.
func (*Rotated) Type() string { return "rotated" }
