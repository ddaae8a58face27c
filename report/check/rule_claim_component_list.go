package check

import (
	"slices"

	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/words"
)

// A componentKey is a component's name and kind. An empty kind stands for any.
type componentKey struct {
	name string
	kind record.Artifact
}

// judgeListedClaims judges the names that the evidence shows, of the many in a
// bump commit or an image list. The other names share one finding.
func judgeListedClaims(f *facts, listed []claim) []Finding {
	if len(listed) == 0 {
		return nil
	}
	shown := indexVersions(f.componentVersions())
	keys, groups := groupClaims(listed)
	var findings []Finding
	var notShown []string
	for _, key := range keys {
		if len(shown[key]) == 0 {
			notShown = append(notShown, words.Quote(groups[key][0].Subject))
			continue
		}
		findings = append(findings, bestFinding(f, firstN(groups[key], maxClaims), shown[key]))
	}
	if len(notShown) == 0 {
		return findings
	}
	names := words.List(notShown, maxNamed)
	if len(findings) == 0 {
		result := unproven(LevelWarn, "the evidence shows none of "+names).withAdvice(imageProof.advice(f.distro()))
		return []Finding{claimFinding("Expected versions", result)}
	}
	others := words.Count(len(notShown), "other expected version")
	return append(findings, claimFinding(others, noted("not shown, so not judged: "+names)))
}

func indexVersions(versions []*componentVersion) map[componentKey][]*componentVersion {
	index := map[componentKey][]*componentVersion{}
	for _, v := range versions {
		for _, key := range []componentKey{{v.name.Key, v.kind}, {name: v.name.Key}} {
			index[key] = append(index[key], v)
		}
	}
	return index
}

// groupClaims groups claims by component. keys are in the order of first mention.
func groupClaims(claims []claim) (keys []componentKey, groups map[componentKey][]claim) {
	groups = map[componentKey][]claim{}
	for _, c := range claims {
		key := componentKey{component.Parse(c.Subject).Key, c.Of}
		if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], c)
	}
	return keys, groups
}

// bestFinding returns the mildest finding on the claims of one component. A
// name may be listed with several versions, and any will do.
func bestFinding(f *facts, claims []claim, shown []*componentVersion) Finding {
	findings := make([]Finding, len(claims))
	for i, c := range claims {
		findings[i] = c.finding(assessComponent(f, c, shown))
	}
	return slices.MinFunc(findings, func(a, b Finding) int { return a.Level.Compare(b.Level) })
}
