// Package compare sets two validations side by side, and says only what matters:
// pod names, ages, addresses and the order of rows are no change.
//
// It claims no more than the evidence shows. What one side lists is added or
// removed only if the other side lists all of its kind.
//
// Exported names and JSON fields keep working in every later release.
package compare

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/check"
)

// ErrNoEvidence is wrapped by the error for a side that shows nothing to compare.
var ErrNoEvidence = errors.New("nothing to compare")

// A Diff is what differs between an old and a new validation.
type Diff struct {
	Regressed bool `json:"regressed"`
	// Changes has the regressions first, then the fixes.
	Changes []Change `json:"changes"`
	// NotShown holds what one side lists and the other says nothing of. These
	// have From or To, and no Change.
	NotShown  []Change `json:"notShown,omitempty"`
	Unchanged int      `json:"unchanged"`

	// Secrets are those of both sides, for the writers to mask.
	Secrets []record.Secret `json:"-"`
}

// A Change is one difference.
type Change struct {
	Type Type `json:"type"`
	// Subject is, for a workload, NAMESPACE/NAME less the generated parts.
	Subject string  `json:"subject"`
	Change  Outcome `json:"change,omitempty"`
	From    string  `json:"from,omitempty"`
	To      string  `json:"to,omitempty"`
	// FromLine and ToLine are its lines in the old and in the new input.
	FromLine int `json:"fromLine,omitempty"`
	ToLine   int `json:"toLine,omitempty"`
}

// A Type is the sort of thing that changed.
type Type string

// The types, in the order that a diff lists them.
const (
	Build       Type = "build"
	Node        Type = "node"
	Workload    Type = "workload"
	Image       Type = "image"
	Component   Type = "component"
	Setting     Type = "setting"
	Environment Type = "environment"
)

// An Outcome is how it changed.
type Outcome string

// The outcomes. Regressed is for what warns or fails at a worse level than
// before, or is new and unhealthy; Fixed is for the reverse.
const (
	Regressed Outcome = "regressed"
	Fixed     Outcome = "fixed"
	Changed   Outcome = "changed"
	Added     Outcome = "added"
	Removed   Outcome = "removed"
)

var types = []Type{Build, Node, Workload, Image, Component, Setting, Environment}

// Validations compares the latest validation of two inputs, judged on terms.
func Validations(before, after []record.Validation, terms record.Terms) (Diff, error) {
	return between(newSide("old", before, terms), newSide("new", after, terms))
}

// Phases compares the reproduction, or else the state before an upgrade, with
// the validation: did the fix fix it?
func Phases(validations []record.Validation, terms record.Terms) (Diff, error) {
	after := newSide("new", validations, terms)
	for _, phase := range []record.Phase{record.PhaseReproduction, record.PhaseBefore} {
		if before := newSide("old", []record.Validation{promote(after.v, phase)}, terms); !before.empty() {
			return between(before, after)
		}
	}
	return Diff{}, fmt.Errorf("%w: the input shows no reproduction and no state before an upgrade; give a second input", ErrNoEvidence)
}

// promote returns a validation whose evidence is that of v's phase. It keeps
// the settings and the environment, which belong to no phase.
func promote(v *record.Validation, phase record.Phase) record.Validation {
	return record.Validation{
		Environment: v.Environment, Settings: v.Settings, Terms: v.Terms, Abridged: v.Abridged,
		Commands:   relabel(v.Commands, phase, func(r *record.Command) *record.Phase { return &r.Phase }),
		Binaries:   relabel(v.Binaries, phase, func(r *record.Binary) *record.Phase { return &r.Phase }),
		Listings:   relabel(v.Listings, phase, func(r *record.Listing) *record.Phase { return &r.Phase }),
		Resources:  relabel(v.Resources, phase, func(r *record.Resource) *record.Phase { return &r.Phase }),
		Images:     relabel(v.Images, phase, func(r *record.Image) *record.Phase { return &r.Phase }),
		Components: relabel(v.Components, phase, func(r *record.Component) *record.Phase { return &r.Phase }),
		Deletions:  relabel(v.Deletions, phase, func(r *record.Deletion) *record.Phase { return &r.Phase }),
	}
}

func relabel[T any](records []T, phase record.Phase, field func(*T) *record.Phase) []T {
	records = slices.Clone(records)
	for i := range records {
		if p := field(&records[i]); *p == phase {
			*p = record.PhaseValidation
		} else {
			*p = ""
		}
	}
	return records
}

func between(before, after *side) (Diff, error) {
	for _, s := range []*side{before, after} {
		if s.empty() {
			return Diff{}, fmt.Errorf("%w: the %s side shows no build, cluster state, image or component", ErrNoEvidence, s.name)
		}
	}
	d := Diff{Changes: []Change{}, Secrets: slices.Concat(before.secrets, after.secrets)}
	byName := sameCluster(before, after)
	oldWork, newWork := before.workloads(), after.workloads()
	adoptNamespaces(oldWork, newWork)
	d.add(Build, before.build(), after.build())
	d.add(Node, before.nodes(byName), after.nodes(byName))
	d.add(Workload, oldWork, newWork)
	d.add(Image, before.images(), after.images())
	d.add(Component, before.components(), after.components())
	d.add(Setting, before.settings(), after.settings())
	d.add(Environment, before.environment(), after.environment())

	urgency := map[Outcome]int{Regressed: -2, Fixed: -1}
	for _, changes := range [][]Change{d.Changes, d.NotShown} {
		slices.SortFunc(changes, func(a, b Change) int {
			return cmp.Or(urgency[a.Change]-urgency[b.Change], slices.Index(types, a.Type)-slices.Index(types, b.Type), cmp.Compare(a.Subject, b.Subject))
		})
	}
	d.Regressed = len(d.Changes) > 0 && d.Changes[0].Change == Regressed
	return d, nil
}

// An item is one side's account of a subject.
type item struct {
	text  string
	same  string // what two items must share to be unchanged; text if empty
	level check.Level
	line  int
	kind  string // of the listing that would show it
	count int    // of the objects that it stands for
	// partial is set where more objects of it may exist than were listed.
	partial bool
}

func (it *item) sick() bool { return it.level.Compare(check.LevelWarn) >= 0 }

type subject struct{ namespace, name string }

func (s subject) String() string {
	if s.namespace == "" {
		return s.name
	}
	return s.namespace + "/" + s.name
}

// An inventory is one side's items of one type.
type inventory struct {
	items map[subject]*item
	// covers reports whether the side would list an item if it had it. nil is never.
	covers func(s subject, kind string) bool
}

func (inv inventory) lacks(s subject, it *item) bool {
	return inv.covers != nil && inv.covers(s, it.kind)
}

func (d *Diff) add(t Type, before, after inventory) {
	for s, was := range before.items {
		c := Change{Type: t, From: was.text, FromLine: was.line}
		if is := after.items[s]; is != nil {
			c.To, c.ToLine = is.text, is.line
			if c.Change = outcome(was, is); c.Change == "" {
				d.Unchanged++
				continue
			}
		} else if after.lacks(s, was) {
			c.Change = map[bool]Outcome{true: Fixed, false: Removed}[was.sick()]
		}
		d.record(s, c)
	}
	for s, is := range after.items {
		if before.items[s] != nil {
			continue
		}
		c := Change{Type: t, To: is.text, ToLine: is.line}
		// Whatever the old side left out, a failure must not pass for no change.
		if is.level == check.LevelFail && !before.lacks(s, is) {
			c.Change, c.From = Regressed, "not shown"
		} else if before.lacks(s, is) {
			c.Change = map[bool]Outcome{true: Regressed, false: Added}[is.sick()]
		}
		d.record(s, c)
	}
}

func (d *Diff) record(s subject, c Change) {
	if c.Subject = s.String(); c.Change == "" {
		d.NotShown = append(d.NotShown, c)
	} else {
		d.Changes = append(d.Changes, c)
	}
}

// outcome returns "" for no change.
func outcome(was, is *item) Outcome {
	switch order := is.level.Compare(was.level); {
	case order > 0 && is.sick():
		return Regressed
	case order < 0 && was.sick() && is.partial && is.count < was.count:
		return Changed // the sick one may just not be listed
	case order < 0 && was.sick():
		return Fixed
	case cmp.Or(was.same, was.text) == cmp.Or(is.same, is.text), was.same == anything, is.same == anything,
		!is.sick() && (is.partial && is.count < was.count || was.partial && was.count < is.count):
		return ""
	}
	return Changed
}

// anything is the same of an item that may equal any other.
const anything = "\x00"
