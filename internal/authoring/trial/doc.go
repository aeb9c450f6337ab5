// Package trial tries an owner's own agent in a throwaway world. It holds the tests that span its folders:
//
//	plan     reads trials.yaml
//	world    makes the world, watches what reaches it, and checks the invariants
//	play     takes turns there, through the real loop and gate
//	suite    is `bridle test`, with its mutants from mutate
//	redteam  is `bridle redteam`, with its hostile model from hostile and its result in report
package trial
