package check

import (
	"slices"

	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/ruleid"
)

var claimOutcomeRule = Rule{
	ID:       ruleid.ClaimOutcome,
	Question: QuestionFix,
	Levels:   "fail, warn",
	Summary:  "The author says that the fix does not work.",
	Doc: "A sentence of the author's own, such as \"not fixed\", \"validation failed\", \"still happens\" or " +
		"\"reopening\". A question, a quotation, a step, a program's output, the title, the opening post and the " +
		"reproduction or before phase say nothing of the fix. If it names no build, it fails each release line of " +
		"its thread, until a later validation of that line. Freer words, such as \"I can't sign off\", count in a post " +
		"that is a validation anyway. Where they only read as a failure, as \"the restore hangs as before\" does, " +
		"that is a guess: it warns, unless the validation fails anyway.",
	run: judgeOutcomes,
}

func judgeOutcomes(f *facts) []Finding {
	var findings []Finding
	for _, c := range f.clusterClaims(record.ClaimOutcome) {
		finding := claimFinding("The author says", assessment{level: LevelFail, evidence: "the fix does not work"})
		finding.Line = c.Line
		finding.Related = c.repeats
		finding.Subject = c.Value
		findings = append(findings, finding)
	}
	for _, c := range f.clusterClaims(record.ClaimDoubt) {
		doubt := assessment{level: LevelWarn, evidence: "it reads as if the fix did not work"}
		finding := claimFinding("The author's remark", doubt.withAdvice("Say in plain words whether the fix works."))
		finding.Line = c.Line
		finding.Related = c.repeats
		findings = append(findings, finding)
	}
	return findings
}

// withoutNeedlessDoubts drops the guess where a failure stands, to which it adds nothing.
func withoutNeedlessDoubts(findings []*Finding) []*Finding {
	isDoubt := func(f *Finding) bool { return f.Rule == ruleid.ClaimOutcome && f.Level == LevelWarn }
	fails := func(f *Finding) bool { return f.Level == LevelFail }
	if !slices.ContainsFunc(findings, fails) {
		return findings
	}
	return slices.DeleteFunc(findings, isDoubt)
}
