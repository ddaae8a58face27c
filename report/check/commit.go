package check

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/words"
)

// An edit is a version in a diff, with its variables resolved.
type edit struct {
	record.Change
	name, key, file component.Name
}

func editsOf(changes []record.Change) []edit {
	edits := make([]edit, len(changes))
	for i, c := range changes {
		edits[i] = edit{c, component.Parse(c.Name), component.Parse(c.Key), component.Parse(c.File)}
	}
	return edits
}

func (e edit) at() int { return e.Line }

func (e edit) String() string {
	text := words.Quote(cmp.Or(e.Name, e.File)) + " "
	if e.From != "" {
		text += words.Quote(e.From) + " → "
	}
	return text + words.Quote(e.To) + words.At(e.Line)
}

// judgeCommit holds a message against its diff. For one name the subject line
// is judged, else the last mention.
func judgeCommit(j *judge) {
	changes, pins := editsOf(j.v.Resolved()), editsOf(j.v.Pins)
	for i, c := range j.claims {
		name := component.Parse(c.Subject).Key
		outranked := false
		var fellows []string
		for k, other := range j.claims {
			if k != i && other.Value != "" && component.Parse(other.Subject).Key == name {
				outranked = outranked || c.Value == "" || c.Origin == record.OriginBody && (other.Origin == record.OriginTitle || k > i && other.Of == c.Of)
				if other.Line == c.Line {
					fellows = append(fellows, other.Value)
				}
			}
		}
		if !outranked && (c.Kind == record.ClaimComponent || c.Kind == record.ClaimVersion) {
			j.ruleOn(c, changeClaim(bump{claim: c, fellows: fellows}, changes, pins))
		}
	}
}

// A bump is a claim, as it is held against a diff.
type bump struct {
	claim
	name    component.Name
	version string
	unnamed bool
	// fellows are the other versions that its line claims for its name. A change
	// to one of those is accounted for.
	fellows []string
}

// likeness says how well e's name or key answers to b. A claim with no name may
// be confirmed by any change, and contradicted only by a Kubernetes pin.
func (b bump) likeness(e edit) component.Likeness {
	switch {
	case b.Of != "" && e.Of != "" && b.Of != e.Of:
		return component.Unlike
	case b.unnamed && (e.name.Is(component.Kubernetes) || e.key.Is(component.Kubernetes)) && version.SameMajor(b.version, e.To):
		return component.Equal
	case b.unnamed:
		return component.Related
	}
	likeness := max(component.Match(b.name, e.name), component.Match(b.name, e.key))
	if likeness == component.Unlike && component.Overlap(b.name, e.name, e.key, e.file) {
		return component.Related
	}
	return likeness
}

func (b bump) matches(e edit) bool {
	return version.Matches(b.version, e.To, e.Of == record.ArtifactChart)
}

// contradictedBy reports whether e, of an equal name, rules b out.
func (b bump) contradictedBy(e edit) bool {
	otherSeries := b.Of == "" && b.name.NumberedApart() && !version.SameMajor(b.version, e.To)
	repackaged := e.Of != record.ArtifactChart && version.Matches(version.Numbers(e.To), b.version, true) && !version.Matches(version.Numbers(e.To), b.version, false)
	accounted := slices.ContainsFunc(b.fellows, func(v string) bool { return version.Matches(v, e.To, e.Of == record.ArtifactChart) })
	return e.From != "" && !accounted && !strings.ContainsAny(e.To, "${") && !version.Pseudo(e.To) && !otherSeries && !repackaged
}

func changeClaim(b bump, changes, pins []edit) ruling {
	c := b.claim
	b.name, b.version = component.Parse(c.Subject), version.TrimRelease(c.Value)
	b.unnamed = c.Subject == "" || b.name.Key == version.RKE2
	var backing, against, alike []edit
	best := component.Unlike
	for _, e := range changes {
		switch likeness := b.likeness(e); {
		case likeness == component.Unlike:
		case likeness > best && b.matches(e):
			backing, best = slices.Insert(backing, 0, e), likeness
		case b.matches(e):
			backing = append(backing, e)
		case likeness == component.Equal && c.Value != "" && b.contradictedBy(e):
			against = append(against, e)
		case !b.unnamed:
			alike = append(alike, e)
		}
	}
	against = against[:min(len(against), mostClaims)]
	unchanged := slices.IndexFunc(pins, func(e edit) bool {
		return b.likeness(e) != component.Unlike && b.matches(e) && !slices.ContainsFunc(against, func(a edit) bool { return a.Of == e.Of && a.File == e.File && a.name.Key == e.name.Key })
	})
	switch {
	case c.Value == "" && len(alike) > 0:
		return ruling{LevelNote, listEdits(alike), linesOf(alike)}
	case c.Value == "":
		return ruling{LevelNote, "the diff changes no version of that name", nil}
	case best == component.Equal, len(backing) > 0 && !slices.ContainsFunc(against, func(e edit) bool { return !b.unnamed && e.Of == backing[0].Of && version.SameMajor(b.version, e.To) }):
		return confirmed(backing[0].String()+misspelling(best), linesOf(backing)...)
	case unchanged >= 0:
		return ruling{LevelNote, "it stands on an unchanged line: " + pins[unchanged].String(), []int{pins[unchanged].Line}}
	case len(against) > 0:
		return contradicted("the diff has "+listEdits(against), linesOf(against)...)
	case len(alike) > 0:
		return unproven(LevelWarn, "the diff has only "+listEdits(alike), linesOf(alike)...)
	}
	return unproven(LevelWarn, "the diff does not touch it")
}

// listEdits names a change once, though several files in a row make it.
func listEdits(edits []edit) string {
	return list(slices.CompactFunc(slices.Clone(edits), func(a, b edit) bool { return a.Name != "" && a.Name == b.Name && a.From == b.From && a.To == b.To }))
}
