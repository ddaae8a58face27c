package check

import (
	"slices"

	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
)

// componentEvidence is what a cluster shows of the component that a claim names.
type componentEvidence struct {
	claim   claim
	alike   []*componentVersion // of a like name, and any kind
	equal   []*componentVersion // of an equal name, and the kind claimed
	matches []*componentVersion // those that have the version claimed

	// best is the match of the most alike name, or nil, and then likeness is Unlike.
	best     *componentVersion
	likeness component.Likeness
}

func componentEvidenceFor(c claim, alike []*componentVersion) *componentEvidence {
	name := component.Parse(c.Subject)
	e := &componentEvidence{claim: c, alike: alike}
	for _, s := range alike {
		if c.Of != "" && c.Of != s.kind {
			continue
		}
		likeness := component.Match(name, s.name)
		if likeness == component.Equal {
			e.equal = append(e.equal, s)
		}
		if !s.canConfirm() || !c.isMetBy(s, likeness) {
			continue
		}
		e.matches = append(e.matches, s)
		if e.isBetterMatch(s, likeness) {
			e.best = s
			e.likeness = likeness
		}
	}
	return e
}

// isMetBy reports whether s has the version that c claims, or is above its floor.
func (c claim) isMetBy(s *componentVersion, likeness component.Likeness) bool {
	if version.Matches(c.Value, s.version, s.isChart()) {
		return true
	}
	if !c.Floor || !version.Exceeds(c.Value, s.version, s.isChart()) {
		return false
	}
	// A higher number proves nothing where it may be of another numbering.
	if s.isChart() && c.Of == "" && s.name.NumberedApart() {
		return false
	}
	return likeness == component.Equal || version.SameMajor(c.Value, s.version)
}

// isBetterMatch prefers the more alike name, and then what runs to what is cached.
func (e *componentEvidence) isBetterMatch(s *componentVersion, likeness component.Likeness) bool {
	if likeness != e.likeness {
		return likeness > e.likeness
	}
	return e.best != nil && e.best.use == cached && s.use != cached
}

func (e *componentEvidence) assess() assessment {
	older := distinct(olderVersions(e.claim.Value, e.equal))
	alike := distinct(e.alike)
	switch {
	case e.confirms(older):
		return e.confirmation()
	case len(older) > 0:
		return contradicted("the evidence shows the older "+nameFew(older), linesOf(older)...)
	case len(alike) > 0:
		return unproven(LevelWarn, "the evidence shows only "+nameFew(alike), linesOf(alike)...)
	}
	return unproven(LevelWarn, "the validation shows no image, chart or tool of that name")
}

// confirms reports whether the best match proves the claim. That of a looser
// name yields to an older version of the very name, and the same kind.
func (e *componentEvidence) confirms(older []*componentVersion) bool {
	switch e.likeness {
	case component.Unlike:
		return false
	case component.Equal:
		return true
	default:
		return !slices.ContainsFunc(older, func(s *componentVersion) bool { return s.kind == e.best.kind })
	}
}

func (e *componentEvidence) confirmation() assessment {
	current, old, found := e.oldBesideNew()
	if found {
		evidence := "the older " + old.String() + " still runs beside " + current.String()
		return unproven(LevelWarn, evidence, old.line, current.line)
	}
	evidence := e.best.String() + misspellingRemark(e.likeness)
	if e.best.use == cached {
		evidence += ", present, not shown running"
	}
	return confirmed(evidence, e.best.line)
}

// oldBesideNew finds an image that one output shows running both in the version
// claimed and in an older one of its series.
func (e *componentEvidence) oldBesideNew() (current, old *componentVersion, found bool) {
	type place struct {
		output int
		base   string
	}
	matches := map[place]*componentVersion{}
	for _, match := range e.matches {
		if match.output != 0 {
			matches[place{match.output, match.base}] = match
		}
	}
	for _, s := range e.alike {
		match, beside := matches[place{s.output, s.base}]
		if beside && version.Trails(e.claim.Value, s.version, false) {
			return match, s, true
		}
	}
	return nil, nil, false
}

// olderVersions returns the versions that contradict a claim: older ones of its
// series, where nothing of the same kind may be a later bump.
func olderVersions(claimed string, equal []*componentVersion) []*componentVersion {
	var older []*componentVersion
	newerCached := map[record.Artifact]bool{}
	for _, s := range equal {
		switch {
		case s.use != notDeployed && version.Trails(claimed, s.version, s.isChart()):
			older = append(older, s)
		case s.use == cached && version.Trails(s.version, claimed, false):
			newerCached[s.kind] = true
		}
	}
	return slices.DeleteFunc(older, func(s *componentVersion) bool { return newerCached[s.kind] })
}

func misspellingRemark(likeness component.Likeness) string {
	if likeness == component.Misspelt {
		return ", taking the name as misspelt"
	}
	return ""
}
