package event

import (
	"slices"
	"strings"
)

// Need is a rule's demand on who approves.
type Need struct {
	Rule string `json:"rule"`
	// Approvers is empty where anybody with a credential will do.
	Approvers []string `json:"approvers,omitempty"`
	People    int      `json:"people"`
}

// Counts reports whether a person's approval counts towards the need. A name that was merely typed never does.
func (n Need) Counts(person Person) bool {
	return person.Verified && (len(n.Approvers) == 0 || slices.ContainsFunc(n.Approvers, person.Is))
}

// Is reports whether the person goes by that name, or is in that group.
func (p Person) Is(name string) bool {
	same := func(own string) bool { return own != "" && strings.EqualFold(own, name) }
	return same(p.By) || slices.ContainsFunc(p.Also, same)
}

// MayBe is Is, and also takes the person's unverified names.
func (p Person) MayBe(name string) bool {
	return p.Is(name) || Person{Also: p.Aliases}.Is(name)
}

// AllMet reports whether these people, who all differ, meet every need between them.
func AllMet(needs []Need, people []Person) bool {
	return !slices.ContainsFunc(needs, func(need Need) bool {
		return len(slices.DeleteFunc(slices.Clone(people), func(p Person) bool { return !need.Counts(p) })) < need.People
	})
}
