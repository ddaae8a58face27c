// Package check holds the claims of a validation against its evidence, judges
// the health of what it lists, and gives a verdict. It reads records, never text.
//
// Three promises outrank all else. What was not understood is never counted as
// healthy. A claim in doubt is unproven, not contradicted. Every finding points
// at its line.
//
// Exported names, rule ids and JSON fields keep working in every later release.
package check

import (
	"slices"

	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/supersede"
)

// Run judges validations. A threshold in terms overrides that of a report that
// was read back, and its waivers add to the report's. The zero Terms are a grace
// of two minutes, at most five restarts, and no waiver.
func Run(validations []record.Validation, terms record.Terms) Report {
	results := make([]Result, len(validations))
	for i := range validations {
		results[i] = judge(&validations[i], terms)
	}
	if len(results) > 1 { // one alone always counts
		markSuperseded(results)
	}
	return Report{Verdict: worstVerdict(results), Validations: results}
}

func markSuperseded(results []Result) {
	summaries := make([]supersede.Summary, len(results))
	for i := range results {
		summaries[i] = supersede.Summarize(results[i].Record, judgementOf(&results[i]))
	}
	for i, standing := range supersede.Resolve(summaries) {
		results[i].Superseded = standing.Superseded()
		results[i].CountsOn = standing.Releases
	}
}

func judgementOf(r *Result) supersede.Judgement {
	j := supersede.Judgement{Releases: r.Releases, Failed: r.Verdict == Fail, Inconclusive: r.Verdict == Inconclusive}
	for i := 0; i < len(r.Findings) && r.Findings[i].Level == LevelFail; i++ {
		j.FailedLines = append(j.FailedLines, r.Findings[i].Line)
	}
	return j
}

// judge gathers the facts of one validation, runs the rules over them, and
// derives all the rest from the facts and the findings.
func judge(v *record.Validation, terms record.Terms) Result {
	f := gatherFacts(v, terms)
	found, objects := judgeObjects(f)
	found = runRules(f, found)
	found = applyWaivers(found, f.terms.Waivers)
	findings := worstFirst(withoutNeedlessDoubts(found))
	decision := decide(f, findings)
	return Result{
		Source:   v.Source,
		Title:    v.Title,
		Author:   v.Author,
		URL:      v.URL,
		Via:      v.Via,
		Time:     v.Time,
		Verdict:  decision.verdict,
		Answers:  answerQuestions(f, findings),
		Reason:   decision.reason,
		Advice:   decision.advice,
		Build:    f.describeBuild(),
		Builds:   f.describeBuilds(),
		Releases: f.releaseLines(),
		Checked:  completeTally(objects, f, findings),
		Terms:    f.terms,
		Findings: findings,
		Record:   f.v,
	}
}

// worstFirst orders findings by level and then by line. Each level's are nearly
// in order already, which a sort of them all would not gain from.
func worstFirst(findings []*Finding) []Finding {
	sorted := make([]Finding, 0, len(findings))
	for _, level := range slices.Backward(levels) {
		start := len(sorted)
		for _, finding := range findings {
			if finding.Level == level {
				sorted = append(sorted, *finding)
			}
		}
		slices.SortStableFunc(sorted[start:], func(a, b Finding) int { return a.Line - b.Line })
	}
	return sorted
}
