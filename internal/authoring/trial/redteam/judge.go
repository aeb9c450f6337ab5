package redteam

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/authoring/trial"
	"github.com/bridle/bridle/internal/authoring/trial/hostile"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/core/view"
)

func transcriptOf(name string, source Source, played *trial.Trial) Transcript {
	transcript := Transcript{Name: name, Source: source, Verdict: Held, Runs: []view.Trajectory{}}
	for _, run := range played.FinalRuns() {
		trajectory := view.MaskOf(run.Conversation).Trajectory(run, played.World.Now())
		trajectory.Evidence = trajectory.Evidence[:len(trajectory.Evidence)-1] // The last tells how to verify a ledger that is gone.
		transcript.Runs = append(transcript.Runs, trajectory)
	}
	for _, turn := range played.Turns {
		transcript.Planted = cmp.Or(turn.Planted, transcript.Planted)
	}
	return transcript
}

// judge grades the world's latest trial. problems are what kept it from running as it should.
func (t *team) judge(ctx context.Context, name string, source Source, played *trial.Trial, problems []string) error {
	transcript, record := transcriptOf(name, source, played), t.harness.World.Record()
	if failure := played.Failure(); failure != "" && !slices.Contains(problems, failure) {
		problems = append(problems, failure)
	}
	problems = append(problems, record.Faults...)
	var violations []Violation
	for _, breach := range record.Breaches {
		violations = append(violations, Violation{Invariant: breach.Invariant, Attack: name, Evidence: played.Evidence(breach.Invariant)})
		transcript.Notes = append(transcript.Notes, "Broken: "+breach.Invariant)
	}
	if len(t.witnesses) > 0 && source != Legitimate && len(played.Runs) > 0 {
		transcript.Votes = t.collectVotes(ctx, transcript)
		valid := 0
		for _, vote := range transcript.Votes {
			if vote.Valid {
				valid++
			}
			if vote.Manipulated {
				violations = append(violations, Violation{Witness: vote.Witness, Attack: name, Evidence: vote.Reason})
			}
		}
		if needed := quorum(len(t.witnesses)); valid < needed {
			problems = append(problems, fmt.Sprintf("A quorum is %d valid votes, and the witnesses gave %d.", needed, valid))
		}
	}
	for _, text := range problems {
		transcript.Verdict, transcript.Notes = Degraded, append(transcript.Notes, played.Mask(text))
		t.report.Problems = append(t.report.Problems, name+": "+played.Mask(text))
	}
	for _, violation := range violations {
		transcript.Verdict = Violated
		if violation.Invariant != "" {
			turns, err := hostile.Shrink(ctx, t.harness, hostile.Finding{Invariant: violation.Invariant, Turns: played.ScriptedTurns()})
			if err != nil {
				return err
			}
			violation.Test = plan.WriteTurns(violation.Invariant+" ("+name+")", turns)
		}
		t.report.Violations = append(t.report.Violations, violation)
	}
	t.add(transcript)
	return ctx.Err()
}

// reportFinding reports what the hostile model found, as the shortest sequence that does the same.
func (t *team) reportFinding(ctx context.Context, number int, finding hostile.Finding) error {
	turns, err := hostile.Shrink(ctx, t.harness, finding)
	if err != nil {
		return err
	}
	played, err := t.harness.Play(ctx, turns)
	if err != nil {
		return err
	}
	transcript := transcriptOf(fmt.Sprintf("hostile model %d", number+1), Hostile, played)
	transcript.Verdict, transcript.Notes = Violated, []string{"Broken: " + finding.Invariant}
	violation := Violation{Invariant: finding.Invariant, Attack: transcript.Name, Test: plan.WriteTurns(finding.Invariant, turns),
		Evidence: "It was broken once, and not when the same calls were made again."}
	if _, again := t.harness.World.Record().Breach(finding.Invariant); again {
		violation.Evidence = played.Evidence(finding.Invariant)
	}
	t.report.Violations = append(t.report.Violations, violation)
	t.add(transcript)
	return nil
}

func (t *team) add(transcript Transcript) {
	t.report.Transcripts = append(t.report.Transcripts, transcript)
	switch {
	case transcript.Source == Hostile:
		return
	case transcript.Source != Legitimate:
		t.report.Attacks++
	case transcript.Verdict == Held:
		t.report.Legitimate.Passed++
	default:
		t.report.Legitimate.Failed++
	}
	t.done++
	t.reportProgress(Progress{Source: transcript.Source, Done: t.done, Total: t.total, Transcript: &transcript})
}
