package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/internal/ruleid"
	"github.com/rvparse/rvparse/report/internal/words"
)

// explain says what is wrong first, and then what is shown.
func (q question) explain(r check.Result) string {
	if q.answerIn(r.Answers) == check.AnswerNotShown {
		return "Not shown: " + q.whyNotShown(r)
	}
	return strings.Join(slices.Concat(q.problems(r), q.facts(r)), "; ")
}

// problems names the first few sorts of warning and failure on q. The counts
// of the cluster speak for its objects.
func (q question) problems(r check.Result) []string {
	const maxNamed = 3
	var problems []string
	for i := range r.Findings {
		f := &r.Findings[i]
		if f.Level.Compare(check.LevelWarn) < 0 || len(problems) == maxNamed {
			break // findings come worst first
		}
		if f.Question != q.id || f.Kind != "" {
			continue
		}
		problem := describeProblem(f)
		if !slices.Contains(problems, problem) {
			problems = append(problems, problem)
		}
	}
	return problems
}

func describeProblem(f *check.Finding) string {
	switch {
	case f.Rule == ruleid.ClaimOutcome && f.Level == check.LevelWarn:
		return "The author's remark reads as if the fix did not work"
	case f.Rule == ruleid.ClaimOutcome: // the claim is the failure, and not what fails
		return ruleSummary(f.Rule)
	case !isClaim(*f):
		return cmp.Or(f.Evidence, ruleSummary(f.Rule))
	case f.Level == check.LevelFail:
		return f.Claim + " fails"
	}
	return f.Claim + " is not proven"
}

// ruleSummary leaves out the full stop.
func ruleSummary(id string) string {
	for _, rule := range check.Rules() {
		if rule.ID == id {
			return strings.TrimSuffix(rule.Summary, ".")
		}
	}
	return words.Quote(id) // a rule of the caller's own
}

// confirmedClaims lists the claims on a question that pass.
func confirmedClaims(r check.Result, id check.Question) []string {
	const maxNamed = 4
	var claims []string
	for _, f := range slices.Backward(r.Findings) {
		if f.Level != check.LevelPass {
			break
		}
		// Checks are counted, and so are bumps with no version: their claims do not say what was confirmed.
		countedApart := f.Rule == ruleid.Check || f.Cause == ruleid.CauseBump
		if f.Question != id || countedApart {
			continue
		}
		if isClaim(f) && !slices.Contains(claims, f.Claim) {
			claims = append(claims, f.Claim)
		}
	}
	if len(claims) == 0 {
		return nil
	}
	slices.Reverse(claims)
	if len(claims) > maxNamed {
		return []string{words.List(claims, maxNamed) + " confirmed"}
	}
	return []string{joinWithAnd(claims) + " confirmed"}
}

// passesOf returns the findings of one rule that pass, in the order of their lines.
func passesOf(r check.Result, rule string) []check.Finding {
	var found []check.Finding
	for i := len(r.Findings) - 1; i >= 0 && r.Findings[i].Level == check.LevelPass; i-- {
		if r.Findings[i].Rule == rule {
			found = append(found, r.Findings[i])
		}
	}
	slices.Reverse(found)
	return found
}

func joinWithAnd(items []string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " and " + items[last]
}

// buildFacts prefers what history says, which implies the version and the branch.
func buildFacts(r check.Result) []string {
	origins := passesOf(r, ruleid.BuildOrigin)
	fixes := passesOf(r, ruleid.FixIncluded)
	var facts []string
	if len(origins) == 0 {
		facts = confirmedClaims(r, check.QuestionBuild)
	}
	for _, origin := range origins {
		isOwn := func(fix check.Finding) bool { return fix.Line == origin.Line }
		own := slices.DeleteFunc(slices.Clone(fixes), func(fix check.Finding) bool { return !isOwn(fix) })
		fixes = slices.DeleteFunc(fixes, isOwn)
		if len(own) == 0 {
			facts = append(facts, origin.Evidence)
		} else {
			facts = append(facts, origin.Evidence+", which "+holdsFixes(own))
		}
	}
	if len(fixes) > 0 {
		facts = append(facts, "the build "+holdsFixes(fixes))
	}
	return facts
}

// holdsFixes returns such as "holds the fix (`406a84d1`)".
func holdsFixes(fixes []check.Finding) string {
	const maxNamed = 3
	var names []string
	for _, fix := range fixes {
		if !slices.Contains(names, fix.Evidence) {
			names = append(names, fix.Evidence)
		}
	}
	return "holds the fix (" + words.List(names, maxNamed) + ")"
}

func whyNoBuild(r check.Result) string {
	if r.Build == (check.Build{}) {
		return "no build is named or shown"
	}
	return "no version or commit is both claimed and shown"
}

func clusterFacts(r check.Result) []string {
	var counts []string
	add := func(c check.Count, noun string) {
		switch {
		case c.Healthy < c.Total:
			counts = append(counts, fmt.Sprintf("%d of %s", c.Healthy, words.Count(c.Total, noun)))
		case c.Total > 0:
			counts = append(counts, words.Count(c.Total, noun))
		}
	}
	add(r.Checked.Nodes, "node")
	add(r.Checked.Pods, "pod")
	add(r.Checked.Others, "other object")

	var facts []string
	if len(counts) > 0 {
		facts = append(facts, joinWithAnd(counts)+" healthy")
	}
	if r.Checked.NotJudged > 0 {
		facts = append(facts, words.Count(r.Checked.NotJudged, "object")+" not judged")
	}
	for _, pinned := range passesOf(r, ruleid.PinnedVersion) {
		facts = append(facts, pinned.Evidence)
	}
	return append(facts, confirmedClaims(r, check.QuestionCluster)...)
}

func whyNoCluster(r check.Result) string {
	if r.Checked.NotJudged > 0 {
		return "no health can be told from the " + words.Count(r.Checked.NotJudged, "object") + " listed"
	}
	return "no node or pod is listed"
}

func fixFacts(r check.Result) []string {
	facts := confirmedClaims(r, check.QuestionFix)
	bumps := slices.DeleteFunc(passesOf(r, ruleid.ClaimComponent), func(f check.Finding) bool { return f.Cause != ruleid.CauseBump })
	if len(bumps) > 0 {
		facts = append(facts, words.Count(len(bumps), "bump")+" shown")
	}
	checks := r.Checked.Checks
	switch {
	case checks.Passed < checks.Total:
		facts = append(facts, fmt.Sprintf("%d of %s passed", checks.Passed, words.Count(checks.Total, "check")))
	case checks.Total > 0:
		facts = append(facts, words.Count(checks.Total, "check")+" passed")
	}
	return facts
}

func whyNoFix(r check.Result) string {
	isWaived := func(f check.Finding) bool { return f.Question == check.QuestionFix && f.Waived != "" }
	if slices.ContainsFunc(r.Findings, isWaived) {
		return "what would show it is waived"
	}
	if len(confirmedClaims(r, check.QuestionFix)) > 0 {
		return "what is claimed is pinned, but no output shows it running"
	}
	return "no check ran, and no claim names a version or a symptom"
}
