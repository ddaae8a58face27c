package check

import (
	"path"
	"slices"

	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
)

// causeOnlyPinned marks a version that the commit pins, and no output shows.
// Such a pass never makes a verdict or an answer.
const causeOnlyPinned = "only-pinned"

// A pinnedComponent is a pin whose name is like a claim's.
type pinnedComponent struct {
	record.Pin
	name     component.Name
	likeness component.Likeness
}

// pinsFor returns the pins of the kind that c claims, the most alike first, and
// of those the images first.
func pinsFor(c claim, b gitBuild) []pinnedComponent {
	claimed := component.Parse(c.Subject)
	var pins []pinnedComponent
	for _, pin := range b.Pins {
		name := component.Parse(pin.Name)
		likeness := component.Match(claimed, name)
		if likeness != component.Unlike && (c.Of == "" || c.Of == pin.Of) {
			pins = append(pins, pinnedComponent{pin, name, likeness})
		}
	}
	images, others := partition(pins, func(p pinnedComponent) bool { return p.Of == record.ArtifactImage })
	pins = slices.Concat(images, others)
	slices.SortStableFunc(pins, func(a, b pinnedComponent) int { return int(b.likeness - a.likeness) })
	return pins
}

// versions returns p's versions in the form of evidence, on no line.
func (p pinnedComponent) versions() []*componentVersion {
	versions := make([]*componentVersion, len(p.Versions))
	for i, pinned := range p.Versions {
		versions[i] = &componentVersion{name: p.name, base: path.Base(p.Name), version: pinned, kind: p.Of}
	}
	return versions
}

// assessWithPins adds what the builds pin to what the cluster shows of a version.
func assessWithPins(builds []gitBuild, shown *componentEvidence) assessment {
	inCluster := shown.assess()
	if len(builds) == 0 || inCluster.level == LevelFail {
		return inCluster
	}
	results := make([]assessment, len(builds))
	for i, b := range builds {
		results[i] = assessWithPinsOf(b, shown, inCluster)
	}
	return worstAssessment(results)
}

func assessWithPinsOf(b gitBuild, shown *componentEvidence, inCluster assessment) assessment {
	// Where the version may be that of several builds, what runs says more than the pins do.
	outweighed := b.hasOnlyNodeVersion() && len(shown.matches) > 0
	if outweighed || b.isGuess() {
		return inCluster
	}
	c := shown.claim
	var versions []*componentVersion
	for _, pin := range pinsFor(c, b) {
		versions = append(versions, pin.versions()...)
	}
	pinned := componentEvidenceFor(c, versions)
	older := olderVersions(c.Value, pinned.equal)
	hasNewer := slices.ContainsFunc(pinned.equal, func(s *componentVersion) bool {
		return version.Trails(s.version, c.Value, false)
	})
	if len(pinned.matches) == 0 && len(older) > 0 && !hasNewer {
		return contradicted(b.name()+" pins the older "+nameFew(older), append([]int{b.line()}, inCluster.related...)...)
	}
	if len(shown.matches) > 0 || !pinned.confirms(older) {
		return inCluster
	}
	result := confirmed(pinned.best.String()+" in "+b.name()+": pinned, not shown running", b.line())
	result.cause = causeOnlyPinned
	return result
}
