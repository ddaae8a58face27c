package check

import (
	"slices"

	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/cluster"
	"github.com/rvparse/rvparse/report/internal/ruleid"
	"github.com/rvparse/rvparse/report/internal/words"
)

var claimComponentRule = Rule{
	ID:       ruleid.ClaimComponent,
	Question: QuestionFix,
	Levels:   "pass, fail, warn, note",
	Summary:  "A component has the version claimed.",
	Doc: "In a cluster it is held against images, charts, runtimes and tools, on each release line and in each cluster by itself. " +
		"Either half of `A+upB` or `A+vB` is a version, and `>=` sets a floor. Only an older version of an " +
		"equal name, with the same major and a minor at most five behind, contradicts; any other mismatch is " +
		"unproven and warns, as does an output in which such a version runs beside the one claimed. Images " +
		"cached on a node count only where none of that name is shown running. A helm release that is not " +
		"deployed, and the template of a workload that is not up to date, confirm nothing. In " +
		"a commit it is held against the diff: contradicted if the diff changes its name to something else, " +
		"unproven if the diff does not touch it, and a note if the version stands on an unchanged line. A " +
		"component with no version gets a note of the versions seen. With `--git`, such a bump is confirmed where " +
		"the evidence shows the version that the commit pins, and the release before pinned another. A version " +
		"that is pinned and not shown is confirmed, but alone makes no pass; an older pin of its series contradicts.",
	run: judgeComponentClaims,
}

func judgeComponentClaims(f *facts) []Finding {
	if f.v.Patch {
		return judgeBumps(f)
	}
	var findings []Finding
	listed, stated := partition(f.claimsOf(record.ClaimComponent), func(c claim) bool { return c.Listed })
	for _, c := range stated {
		result := assessComponent(f, c, f.componentVersions())
		finding := c.finding(result)
		if c.Value == "" && result.level == LevelPass { // history supplies the versions
			finding.Claim = words.Quote(c.Subject) + " bumped"
			finding.Message = finding.Claim + ": " + finding.Evidence + "."
		}
		findings = append(findings, finding)
	}
	return append(findings, judgeListedClaims(f, listed)...)
}

// assessComponent holds c against the versions shown in a cluster.
func assessComponent(f *facts, c claim, shown []*componentVersion) assessment {
	if c.Subject == "" {
		return assessUnnamed(f, c, shown)
	}
	name := component.Parse(c.Subject)
	alike := filter(shown, func(s *componentVersion) bool { return component.Match(name, s.name) != component.Unlike })
	if c.Value == "" {
		return assessVersionless(f, c, alike)
	}
	result := f.onEachRelease(c, func(release string, counts func(line int) bool) assessment {
		onRelease := filter(alike, func(s *componentVersion) bool { return counts(s.line) })
		builds := f.gitBuildsOf(release)
		if c.Listed { // only what the evidence shows is judged
			builds = nil
		}
		together := assessWithPins(builds, componentEvidenceFor(c, onRelease))
		apart, found := assessEachCluster(f, c, onRelease)
		if found && apart.level.Compare(together.level) >= 0 {
			return apart
		}
		return together
	})
	if result.level == LevelWarn {
		return result.withAdvice(f.componentAdvice(c, alike))
	}
	return result
}

// assessEachCluster holds c against each of several clusters that shows an older
// version, so that the new version in one never covers for the old in another.
// found is false where none of them stands against it.
func assessEachCluster(f *facts, c claim, alike []*componentVersion) (result assessment, found bool) {
	var places []cluster.Place
	for _, s := range alike {
		if !version.Trails(c.Value, s.version, s.isChart()) {
			continue
		}
		place := f.state.PlaceAt(s.line)
		if slices.Contains(places, place) {
			continue
		}
		if len(places) == maxClusters {
			return unproven(LevelWarn, "too many clusters show an older version, such as "+s.String(), s.line), true
		}
		places = append(places, place)
		own := filter(alike, func(other *componentVersion) bool { return !place.Differs(f.state.PlaceAt(other.line)) })
		if len(own) == len(alike) {
			continue
		}
		result = componentEvidenceFor(c, own).assess()
		if result.level == LevelFail {
			result.evidence += ", in one of the clusters"
			return result, true
		}
	}
	return assessment{}, false
}

// assessUnnamed is for a nightly build. Any version may confirm it, and none
// can contradict it.
func assessUnnamed(f *facts, c claim, shown []*componentVersion) assessment {
	for _, s := range shown {
		if s.canConfirm() && version.Matches(c.Value, s.version, s.isChart()) {
			return confirmed(s.String(), s.line)
		}
	}
	for _, r := range f.state.Objects {
		if version.Matches(c.Value, r.Columns.Get("VERSION"), false) {
			return confirmed(objectName(r)+words.At(r.Line), r.Line)
		}
	}
	return unproven(LevelWarn, "no output shows that version").withAdvice(f.componentAdvice(c, nil))
}

// assessVersionless is for a bump that names no version. Only history can confirm it.
func assessVersionless(f *facts, c claim, alike []*componentVersion) assessment {
	if len(f.gitBuilds) == 0 {
		return noteVersions(f, c, distinct(alike))
	}
	result := f.onEachRelease(c, func(release string, counts func(line int) bool) assessment {
		onRelease := filter(alike, func(s *componentVersion) bool { return counts(s.line) })
		result, known := assessBump(c, f.gitBuildsOf(release), onRelease)
		if known {
			return result
		}
		return noteVersions(f, c, distinct(onRelease))
	})
	if len(alike) == 0 {
		return result.withAdvice(f.componentAdvice(c, nil))
	}
	return result
}

func noteVersions(f *facts, c claim, alike []*componentVersion) assessment {
	if len(alike) == 0 {
		return noted("no version of it is shown").withAdvice(f.componentAdvice(c, nil))
	}
	return noted(nameFew(alike), linesOf(alike)...)
}

// distinct drops the versions that repeat an earlier one in another output.
func distinct(versions []*componentVersion) []*componentVersion {
	seen := map[versionKey]bool{}
	return filter(versions, func(s *componentVersion) bool {
		key := versionKey{base: s.base, version: s.version, kind: s.kind, use: s.use}
		isFirst := !seen[key]
		seen[key] = true
		return isFirst
	})
}
