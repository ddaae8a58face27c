package check

import (
	"slices"
	"sync"

	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/cluster"
	"github.com/rvparse/rvparse/report/internal/words"
)

var setAsideRule = Rule{
	ID:       "set-aside",
	Question: QuestionCluster,
	Levels:   "warn, note",
	Summary:  "Something that would fail does not count.",
	Doc: "An object, a helm release or a check would fail, or a claim is contradicted, but it is of another phase, " +
		"or is gone from a later listing. That is a note where the text states the reason: a heading that can only " +
		"mean its phase, the build named as reproduced or upgraded from, a node that is later on a newer build, " +
		"`--before`, the same object listed again or deleted, or a later ready pod of its workload. It warns where " +
		"the reason is a guess: a heading that merely has such a word, an older build that nothing names, or an " +
		"object that is merely missing. What would warn in a phase that is guessed, as unread failures do, warns too.",
	run: judgeSetAside,
}

func judgeSetAside(f *facts) []Finding {
	return slices.Concat(setAsideObjects(f), setAsideReleases(f), setAsideChecks(f), setAsideOutput(f), setAsideClaims(f))
}

// An excuse is why something does not count.
type excuse struct {
	text    string // it goes on from "It does not count: "
	line    int    // that gives the reason
	guessed bool
}

// setAside makes a finding of this rule from the original: the one that would stand if its subject counted.
func (e excuse) setAside(original Finding) Finding {
	finding := Finding{
		Level:   LevelNote,
		Line:    original.Line,
		Related: append(original.Related, e.line),
		Subject: original.Subject,
		Cause:   original.Cause,
		Message: original.Message + " It does not count: " + e.text + ".",
	}
	if e.guessed {
		finding.Level = LevelWarn
		finding.Message = original.Message + " It was set aside by a guess: " + e.text + "."
	}
	return finding
}

var phaseNames = map[record.Phase]string{
	record.PhaseReproduction: "in the reproduction",
	record.PhaseBefore:       "before the upgrade",
	record.PhaseExpected:     "in what was expected",
}

// phaseExcuse says why a line of another phase does not count.
func (f *facts) phaseExcuse(line int) excuse {
	span := f.state.SpanAt(line)
	e := excuse{text: "it stands " + phaseNames[span.Phase] + words.At(span.Line), line: span.Line, guessed: span.Guessed}
	switch {
	case span.Phase == "":
		e.text = "a later build is validated"
	case span.Reason == record.SpanOlderBuild:
		e.text = "it is on an older build" + words.At(span.Line) + " that nothing names. " +
			"If that is before an upgrade, say so"
	case span.Guessed:
		e.text = "its heading" + words.At(span.Line) + " may put it " + phaseNames[span.Phase] + ". " +
			"If it is of the validation, reword the heading"
	}
	return e
}

var fateTexts = map[cluster.Fate]string{
	cluster.ListedAgain: "it is listed again",
	cluster.Deleted:     "it was deleted",
	cluster.Replaced:    "a sound pod of its workload has taken its place",
}

// objectExcuse says why r does not count. A stated reason beats a guess.
func (f *facts) objectExcuse(r *record.Resource, fates func() *cluster.Fates) excuse {
	e := excuse{line: f.state.RerunOf(r), guessed: true}
	e.text = "it is missing from a later listing" + words.At(e.line) + ", with no deletion and no successor shown"
	if r.Phase != record.PhaseValidation {
		e = f.phaseExcuse(r.Line)
	}
	if !e.guessed {
		return e
	}
	fate, line := fates().Of(r)
	if fate != cluster.NotStated {
		return excuse{text: fateTexts[fate] + words.At(line), line: line}
	}
	return e
}

func setAsideObjects(f *facts) []Finding {
	if len(f.state.Objects) == len(f.v.Resources) {
		return nil
	}
	// A pod is excused by the siblings in its own listing, which may not count either.
	all := *f
	all.pods = newPodIndex(f.state.Nodes, f.state.SortedResources)
	fates := sync.OnceValue(f.state.Fates)
	var findings []Finding
	for r := range f.state.NotCounted() {
		if !cluster.ShowsHealth(r) {
			continue
		}
		rule, original := firstHealthFinding(&all, r)
		if original != nil && original.Level == LevelFail {
			rule.completeOn(r, original)
			findings = append(findings, f.objectExcuse(r, fates).setAside(*original))
		}
	}
	return findings
}

func setAsideReleases(f *facts) []Finding {
	var findings []Finding
	for i := range f.v.Components {
		release := &f.v.Components[i]
		level, _ := helmLevel(release)
		if level != LevelFail {
			continue
		}
		var e excuse
		later := f.state.LaterListingOf(release)
		switch {
		case later != nil:
			e = excuse{text: fateTexts[cluster.ListedAgain] + words.At(later.Line), line: later.Line}
		case release.Phase != record.PhaseValidation:
			e = f.phaseExcuse(release.Line)
		default:
			continue
		}
		findings = append(findings, e.setAside(helmFinding(release, LevelFail)))
	}
	return findings
}

// setAsideChecks leaves out a check that is run again, whose later run tells of it.
func setAsideChecks(f *facts) []Finding {
	var findings []Finding
	for i := range f.v.Checks {
		c := &f.v.Checks[i]
		if c.Phase != record.PhaseValidation && c.Outcome != record.CheckPassed && f.rerunOf(c) == nil {
			original := checkFinding(c, assessCheck(f, c))
			original.Message = "The check " + original.Message
			findings = append(findings, f.phaseExcuse(c.EndLine).setAside(original))
		}
	}
	return findings
}

// setAsideOutput finds the errors and the gaps in the output of a phase that is a
// guess. In a phase that is stated, they are what it is there to show.
func setAsideOutput(f *facts) []Finding {
	var findings []Finding
	add := func(original Finding) {
		if f.state.SpanAt(original.Line).Guessed {
			findings = append(findings, f.phaseExcuse(original.Line).setAside(original))
		}
	}
	for _, sign := range f.v.FailureSigns {
		add(Finding{Line: sign.Line, Cause: sign.Sign, Message: describeSign(sign) + "."})
	}
	for _, u := range f.v.Unread {
		if u.Kind != "" && !u.Ellipsis {
			add(unreadFinding(u))
		}
	}
	for _, omission := range f.v.Omissions {
		add(omissionFinding(omission))
	}
	for _, c := range f.v.Commands {
		if c.Error != "" {
			original := commandErrorFinding(c)
			original.Message += "."
			add(original)
		}
	}
	return findings
}

// claimRules are those that can contradict a claim of the body.
var claimRules = []*Rule{&claimVersionRule, &claimCommitRule, &claimBranchRule, &claimComponentRule, &claimOutcomeRule}

func setAsideClaims(f *facts) []Finding {
	if len(f.setAsideClaims) == 0 {
		return nil
	}
	others := *f
	others.claims = nil
	for _, c := range firstN(f.setAsideClaims, maxClaims) {
		others.claims = append(others.claims, claim{Claim: &c})
	}
	var findings []Finding
	for _, rule := range claimRules {
		for _, original := range rule.run(&others) {
			e := f.phaseExcuse(original.Line)
			isHiddenDoubt := rule == &claimOutcomeRule && e.guessed
			if original.Level == LevelFail || isHiddenDoubt {
				findings = append(findings, e.setAside(original))
			}
		}
	}
	return findings
}
