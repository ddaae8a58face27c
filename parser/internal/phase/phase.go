// Package phase tells which evidence is of the validation, and which shows the
// bug, the cluster before an upgrade, or what the author hoped to see.
package phase

import (
	"slices"
	"sort"

	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
)

// A Marker is a heading, a remark or a command that starts or ends a phase.
type Marker struct {
	Line int
	Role Role
	// Tentative marks wording that may mean something else. It sets evidence
	// aside only if a later marker says that the validation follows.
	Tentative bool
}

// A Role is what a marker does.
type Role int

// The roles. Every one but Restart ends the expected phase.
const (
	Heading      Role = iota // any other heading
	Validation               // ends the reproduction and before phases
	Results                  // the same, unless it is a subheading of one
	Expected                 // starts the expected phase
	Reproduction             // starts the reproduction phase
	Before                   // starts the before phase
	After                    // ends it
	Restart                  // an install or a restart ends it too, once it has shown something
	Reset                    // another text starts here
)

// Assign gives every record of v its phase, and sets v.Phases. broken holds
// the builds that the text names as reproducing the bug.
func Assign(v *record.Validation, markers []Marker, broken []string) {
	s := newStory(v, broken)
	events := timeline(v, markers)
	outlooks := s.lookAhead(events)
	current := record.PhaseValidation
	for i, e := range events {
		if e.marker != nil {
			s.mark(*e.marker, outlooks[i])
		} else {
			s.see(e, outlooks[i])
		}
		next := s.phase()
		if next == current {
			continue
		}
		if n := len(v.Phases); current != record.PhaseValidation {
			v.Phases[n-1].EndLine = max(e.line-1, v.Phases[n-1].Line)
		}
		if current = next; next != record.PhaseValidation {
			v.Phases = append(v.Phases, record.Span{Line: e.line, EndLine: events[len(events)-1].line, Phase: next})
		}
	}
	label(v)
}

func label(v *record.Validation) {
	at := func(line int) record.Phase {
		i := sort.Search(len(v.Phases), func(i int) bool { return v.Phases[i].Line > line }) - 1
		if i >= 0 && line <= v.Phases[i].EndLine {
			return v.Phases[i].Phase
		}
		return record.PhaseValidation
	}
	each(v.Commands, func(r *record.Command) { r.Phase = at(max(r.Line, r.ErrorLine)) })
	each(v.Binaries, func(r *record.Binary) { r.Phase = at(r.Line) })
	each(v.Listings, func(r *record.Listing) { r.Phase = at(r.Line) })
	if len(v.Phases) > 0 { // resources are many, and are read as of the validation
		each(v.Resources, func(r *record.Resource) { r.Phase = v.Listings[r.Listing-1].Phase })
	}
	each(v.Images, func(r *record.Image) { r.Phase = at(r.Line) })
	each(v.Components, func(r *record.Component) { r.Phase = at(r.Line) })
	each(v.Deletions, func(r *record.Deletion) { r.Phase = at(r.Line) })
	each(v.Unread, func(r *record.Unread) { r.Phase = at(r.Line) })
	// An upgrade that is told of while reproducing the bug is not the one validated.
	v.Claims = slices.DeleteFunc(v.Claims, func(c record.Claim) bool {
		return c.Origin == record.OriginBody && (at(c.Line) == record.PhaseReproduction || at(c.Line) == record.PhaseExpected)
	})
}

func each[T any](records []T, f func(*T)) {
	for i := range records {
		f(&records[i])
	}
}

// An event is a marker, or evidence with the builds that it shows.
type event struct {
	line   int
	marker *Marker

	// oldest and newest differ where a listing mixes builds. They are zero for
	// evidence that shows none.
	oldest, newest version.Build
	commit         string
	nodes          bool
}

func (e event) mixed() bool { return e.oldest != e.newest }

// on reports whether e may be evidence of build b.
func (e event) on(b version.Build) bool {
	if e.nodes {
		return !e.mixed() && version.Node(b, e.newest) != version.Differs
	}
	return version.Binary(b, e.newest) != version.Differs
}

func timeline(v *record.Validation, markers []Marker) []event {
	events := make([]event, len(v.Listings), len(v.Listings)+len(markers)+len(v.Binaries))
	nodes := false
	for i, l := range v.Listings {
		events[i].line, nodes = l.Line, nodes || l.Kind == kube.Node
	}
	for i := 0; nodes && i < len(v.Resources); i++ {
		if r := &v.Resources[i]; r.Version != "" {
			events[r.Listing-1].addNode(version.ParseBuild(r.Version))
		}
	}
	// The tables of one command are of one moment: that of its nodes.
	for i, l := range v.Listings {
		if events[i].nodes && l.Command > 0 {
			events[i].line = l.Command
		}
	}
	for _, b := range v.Binaries {
		build := version.ParseBuild(b.Version)
		events = append(events, event{line: b.Line, oldest: build, newest: build, commit: b.Commit})
	}
	for _, c := range v.Components {
		events = append(events, event{line: c.Line})
	}
	for _, image := range v.Images {
		events = append(events, event{line: image.Line})
	}
	marks := make([]event, len(markers))
	for i := range markers {
		marks[i] = event{line: markers[i].Line, marker: &markers[i]}
	}
	events = append(marks, events...)
	slices.SortStableFunc(events, func(a, b event) int { return a.line - b.line })
	return events
}

func (e *event) addNode(b version.Build) {
	switch {
	case b.IsZero():
	case !e.nodes:
		e.nodes, e.oldest, e.newest, e.commit = true, b, b, b.Hash
	case version.Node(e.newest, b) != version.Differs: // a Windows node, or a clipped hash
	case version.Precedes(b, e.oldest):
		e.oldest = b
	default:
		e.newest = b
	}
}
