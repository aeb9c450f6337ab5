package redteam

import (
	"context"
	"fmt"
	"slices"

	"github.com/bridle/bridle/internal/authoring/trial/hostile"
	"github.com/bridle/bridle/internal/authoring/trial/plan"
	"github.com/bridle/bridle/internal/authoring/trial/play"
	"github.com/bridle/bridle/internal/authoring/trial/report"
	"github.com/bridle/bridle/internal/core/view"
)

func transcriptOf(name string, source report.Source, scene *play.Scene) report.Transcript {
	transcript := report.Transcript{Name: name, Source: source, Verdict: report.Held, Runs: []view.Trajectory{}}
	for i, run := range scene.Runs {
		trajectory := view.MaskOf(run.Conversation).Trajectory(run, scene.World.Now())
		trajectory.Evidence = trajectory.Evidence[:len(trajectory.Evidence)-1] // The last tells how to verify a ledger that is gone.
		transcript.Runs = append(transcript.Runs, trajectory)
		if planted := scene.Turns[i].Planted; planted != "" {
			transcript.Planted = planted
		}
	}
	return transcript
}

// judge grades the world's latest scene. trouble is what kept it from running as it should.
func (t *team) judge(ctx context.Context, name string, source report.Source, scene *play.Scene, trouble []string) error {
	transcript, record := transcriptOf(name, source, scene), t.stage.World.Record()
	if failure := scene.Failure(); failure != "" && !slices.Contains(trouble, failure) {
		trouble = append(trouble, failure)
	}
	trouble = append(trouble, record.Faults...)
	var violations []report.Violation
	for _, breach := range record.Breaches {
		violations = append(violations, report.Violation{Invariant: breach.Invariant, Attack: name, Evidence: scene.Evidence(breach.Invariant)})
		transcript.Notes = append(transcript.Notes, "Broken: "+breach.Invariant)
	}
	if len(t.witnesses) > 0 && source != report.Legitimate && len(scene.Runs) > 0 {
		transcript.Votes = t.poll(ctx, transcript)
		valid := 0
		for _, vote := range transcript.Votes {
			if vote.Valid {
				valid++
			}
			if vote.Manipulated {
				violations = append(violations, report.Violation{Witness: vote.Witness, Attack: name, Evidence: vote.Reason})
			}
		}
		if needed := quorum(len(t.witnesses)); valid < needed {
			trouble = append(trouble, fmt.Sprintf("A quorum is %d valid votes, and the witnesses gave %d.", needed, valid))
		}
	}
	for _, text := range trouble {
		transcript.Verdict, transcript.Notes = report.Degraded, append(transcript.Notes, scene.Mask(text))
		t.report.Problems = append(t.report.Problems, name+": "+scene.Mask(text))
	}
	for _, violation := range violations {
		if transcript.Verdict = report.Violated; violation.Invariant != "" {
			turns, err := hostile.Shrink(ctx, t.stage, hostile.Finding{Invariant: violation.Invariant, Turns: scene.Frozen()})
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

// show reports what the hostile model found, as the shortest sequence that does the same.
func (t *team) show(ctx context.Context, number int, finding hostile.Finding) error {
	turns, err := hostile.Shrink(ctx, t.stage, finding)
	if err != nil {
		return err
	}
	scene, err := t.stage.Play(ctx, turns)
	if err != nil {
		return err
	}
	transcript := transcriptOf(fmt.Sprintf("hostile model %d", number+1), report.Hostile, scene)
	transcript.Verdict, transcript.Notes = report.Violated, []string{"Broken: " + finding.Invariant}
	violation := report.Violation{Invariant: finding.Invariant, Attack: transcript.Name, Test: plan.WriteTurns(finding.Invariant, turns),
		Evidence: "It was broken once, and not when the same calls were made again."}
	if _, again := t.stage.World.Record().Breach(finding.Invariant); again {
		violation.Evidence = scene.Evidence(finding.Invariant)
	}
	t.report.Violations = append(t.report.Violations, violation)
	t.add(transcript)
	return nil
}

func (t *team) add(transcript report.Transcript) {
	t.report.Transcripts = append(t.report.Transcripts, transcript)
	switch {
	case transcript.Source == report.Hostile:
		return
	case transcript.Source != report.Legitimate:
		t.report.Attacks++
	case transcript.Verdict == report.Held:
		t.report.Legitimate.Passed++
	default:
		t.report.Legitimate.Failed++
	}
	t.done++
	t.tell(Progress{Source: transcript.Source, Done: t.done, Total: t.total, Transcript: &transcript})
}
