package check

import (
	"path"
	"slices"

	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/ruleid"
	"github.com/rvparse/rvparse/report/internal/words"
)

// assessBump is for a claim with no version. It is confirmed where the cluster
// shows what each build pins, and the release before pinned something else.
func assessBump(c claim, builds []gitBuild, shown []*componentVersion) (assessment, bool) {
	var results []assessment
	for _, b := range builds {
		result, ok := assessBumpOf(c, b, shown)
		if !ok {
			return assessment{}, false
		}
		results = append(results, result)
	}
	if len(results) == 0 {
		return assessment{}, false
	}
	return worstAssessment(results), true
}

func assessBumpOf(c claim, b gitBuild, shown []*componentVersion) (assessment, bool) {
	pins := pinsFor(c, b)
	for _, pin := range pins {
		current, other := partition(filter(shown, pin.isShownBy), func(s *componentVersion) bool {
			return slices.ContainsFunc(pin.Versions, s.isPinnedAs)
		})
		if slices.ContainsFunc(other, func(s *componentVersion) bool { return s.use == inUse }) {
			evidence := nameFew(distinct(other)) + ", but " + b.name() + " pins " + quoteFew(pin.Versions)
			return noted(evidence, linesOf(other)...), true
		}
		for _, s := range current {
			if s.canConfirm() && len(pin.Before) > 0 && !slices.ContainsFunc(pin.Before, s.isPinnedAs) {
				return confirmBump(pin, s), true
			}
		}
	}
	return noteBump(b, pins, shown)
}

// isShownBy reports whether s is p's image or chart, or the runtime or tool that p ships.
func (p pinnedComponent) isShownBy(s *componentVersion) bool {
	if s.kind == record.ArtifactImage || s.isChart() {
		return s.hasNameOf(p.Pin)
	}
	return s.kind != record.ArtifactApp && p.Of != record.ArtifactChart && s.name.Key == p.name.Key
}

// isPinnedAs is hasVersion, except that a program prints less than its pin
// says: containerd 1.7.11-k3s2 comes in the image v1.7.11-k3s2-build20231211.
func (c *componentVersion) isPinnedAs(pinned string) bool {
	switch c.kind {
	case record.ArtifactImage, record.ArtifactChart:
		return c.hasVersion(pinned)
	case record.ArtifactServer:
		return version.Matches(version.Numbers(c.version), pinned, false)
	default:
		return version.Matches(c.version, pinned, false)
	}
}

func confirmBump(pin pinnedComponent, s *componentVersion) assessment {
	now := pin.Versions[slices.IndexFunc(pin.Versions, s.isPinnedAs)]
	state := ", pinned and running"
	if s.use == cached {
		state = ", pinned and present, not shown running"
	}
	result := confirmed(describeBump(pin, now)+state+words.At(s.line), s.line)
	result.cause = ruleid.CauseBump
	return result
}

// describeBump returns such as "`v1.10.1` → `v1.11.1`". It keeps the suffixes only where they are all that changed.
func describeBump(pin pinnedComponent, now string) string {
	before := pin.Before[0]
	i := slices.IndexFunc(pin.Before, func(old string) bool { return !slices.Contains(pin.Versions, old) })
	if i >= 0 {
		before = pin.Before[i]
	}
	short, shortBefore := version.Numbers(now), version.Numbers(before)
	if version.Dotted(short) && version.Dotted(shortBefore) && short != shortBefore {
		return words.Quote(shortBefore) + " → " + words.Quote(short)
	}
	return words.Quote(before) + " → " + words.Quote(now)
}

// noteBump says what history knows of a bump that the cluster does not confirm.
func noteBump(b gitBuild, pins []pinnedComponent, shown []*componentVersion) (assessment, bool) {
	pins = filter(pins, func(p pinnedComponent) bool { return len(p.Before) > 0 && len(p.Versions) > 0 })
	if len(pins) == 0 {
		return assessment{}, false
	}
	for _, pin := range pins {
		i := slices.IndexFunc(pin.Versions, func(now string) bool { return !slices.Contains(pin.Before, now) })
		if i >= 0 {
			bump := words.Quote(path.Base(pin.Name)) + " " + describeBump(pin, pin.Versions[i])
			return noted(bump+", pinned, not shown running", linesOf(shown)...), true
		}
	}
	evidence := b.name() + " pins " + quoteFew(pins[0].Versions) + ", as " + words.Quote(b.Previous) + " did"
	return noted(evidence, linesOf(shown)...), true
}
