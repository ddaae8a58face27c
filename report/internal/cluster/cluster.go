// Package cluster works out the state that a validation ends in: which of the
// objects that it lists still count, and on which release line each stands.
package cluster

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/record"
)

// A State is a validation's objects as last seen.
type State struct {
	// Objects are of the validation phase, in the order of time.
	Objects []*record.Resource
	// Nodes holds the names of all the nodes shown.
	Nodes ascii.Set
	Lines

	v      *record.Validation
	sorted bool
}

// Of returns the state that v ends in.
func Of(v *record.Validation) State {
	s := State{Objects: make([]*record.Resource, 0, len(v.Resources)), Nodes: ascii.Set{}, Lines: linesOf(v), v: v}
	s.sorted = v.NotesLine == 0
	contested, met := map[string]bool{}, map[string]bool{} // by kind
	var previous *record.Resource
	for i := range v.Resources {
		r := &v.Resources[i]
		if r.Kind == kube.Node {
			s.Nodes[r.Name] = true
		}
		if r.Phase != record.PhaseValidation {
			continue
		}
		// kubectl sorts a listing, so one that is in order repeats nothing.
		inOrder := previous == nil || Compare(previous, r) < 0
		if s.sorted = s.sorted && inOrder; previous == nil || previous.Kind != r.Kind {
			contested[r.Kind], met[r.Kind] = met[r.Kind], true
		} else if previous.Listing != r.Listing || !inOrder {
			contested[r.Kind] = true
		}
		s.Objects, previous = append(s.Objects, r), r
	}
	for _, d := range v.Deletions {
		contested[d.Kind] = true
	}
	for _, l := range v.Listings {
		contested[l.Kind] = contested[l.Kind] || l.Watch
	}
	if v.NotesLine > 0 {
		slices.SortStableFunc(s.Objects, func(a, b *record.Resource) int { return cmp.Compare(s.When(a.Line), s.When(b.Line)) })
	}
	if slices.Contains(slices.Collect(maps.Values(contested)), true) {
		s.dropReplaced(contested)
	}
	return s
}

// Compare orders objects by listing, and within one as kubectl does.
func Compare(a, b *record.Resource) int {
	switch {
	case a.Listing != b.Listing:
		return a.Listing - b.Listing
	case a.Namespace != b.Namespace:
		return strings.Compare(a.Namespace, b.Namespace)
	}
	return strings.Compare(a.Name, b.Name)
}

// Sorted returns Objects in the order of Compare.
func (s State) Sorted() []*record.Resource {
	if s.sorted {
		return s.Objects
	}
	return slices.SortedStableFunc(slices.Values(s.Objects), Compare)
}

// When orders lines in time. Notes were written before the input was piped,
// though their lines are numbered after it.
func (s State) When(line int) int {
	const beforeAll = -1 << 30
	if s.v.NotesLine > 0 && line >= s.v.NotesLine {
		return beforeAll + line
	}
	return line
}

// Listing returns the listing that r is in.
func (s State) Listing(r *record.Resource) *record.Listing { return &s.v.Listings[r.Listing-1] }

// An identity names an object on one release line.
type identity struct{ line, kind, namespace, name string }

// anyNamespace keys a sighting for the rows that show no namespace.
const anyNamespace = "*"

// A sighting is what later listings show of an object.
type sighting struct {
	listing  int // the last with its health
	complete int // the last such that an unfiltered command printed
	deleted  int // when, or 0
}

// dropReplaced drops the objects that are listed again, deleted or gone.
func (s *State) dropReplaced(contested map[string]bool) {
	later := map[identity]sighting{}
	for _, d := range s.v.Deletions {
		for _, namespace := range []string{d.Namespace, anyNamespace} {
			if d.Phase == record.PhaseValidation {
				later[identity{s.At(d.Line), d.Kind, namespace, d.Name}] = sighting{deleted: s.When(d.Line)}
			}
		}
	}
	rerun := map[int]bool{} // listings that a later run of their command overlaps
	kind, skip := "", true
	for i, r := range slices.Backward(s.Objects) {
		if r.Kind != kind || i == len(s.Objects)-1 {
			kind, skip = r.Kind, !contested[r.Kind]
		}
		if skip || r.Name == "" {
			continue
		}
		id := identity{s.Lines.Of(r), r.Kind, cmp.Or(r.Namespace, anyNamespace), r.Name}
		for _, seen := range [...]sighting{later[id], later[identity{id.line, id.kind, "", id.name}]} {
			if seen.listing != 0 && (seen.listing != r.Listing || s.follows(r)) || seen.deleted != 0 && seen.deleted > s.When(r.Line) {
				s.Objects[i] = nil
			}
			rerun[r.Listing] = rerun[r.Listing] || seen.complete != 0 && s.sameCommand(r.Listing, seen.complete)
		}
		if r.Columns.Get("EVENT") == "DELETED" {
			s.Objects[i] = nil
		}
		if ShowsHealth(r) {
			s.remember(later, id, r)
		}
	}
	s.Objects = slices.DeleteFunc(s.Objects, func(r *record.Resource) bool { return r == nil || len(rerun) > 0 && rerun[r.Listing] })
}

func (s State) remember(later map[identity]sighting, id identity, r *record.Resource) {
	for _, id.namespace = range []string{r.Namespace, anyNamespace} {
		seen := later[id]
		if seen.listing = cmp.Or(seen.listing, r.Listing); whole(s.Listing(r)) {
			seen.complete = cmp.Or(seen.complete, r.Listing)
		}
		later[id] = seen
	}
}

// follows reports whether a later row of r's own listing is r again, and not
// another object whose name was redacted alike.
func (s State) follows(r *record.Resource) bool {
	l := s.Listing(r)
	return l.Watch || r.Kind == kube.Pod && kube.Identifies(r.Name) && (l.Command == 0 || kube.Generated(r.Name))
}

func whole(l *record.Listing) bool { return l.Command != 0 && !l.Filtered && !l.Watch && !l.Broken }

func (s State) sameCommand(earlier, later int) bool {
	a, b := &s.v.Listings[earlier-1], &s.v.Listings[later-1]
	return whole(a) && a.Command != b.Command && a.Scope == b.Scope && s.target(a.Command) == s.target(b.Command)
}

// target returns the words of a command that choose a cluster.
func (s State) target(line int) string {
	i, found := slices.BinarySearchFunc(s.v.Commands, line, func(c record.Command, line int) int { return c.Line - line })
	if !found {
		return ""
	}
	target, words := "", strings.Fields(strings.ReplaceAll(s.v.Commands[i].Text, "=", " "))
	for i, word := range words[:max(len(words)-1, 0)] {
		if word == "--kubeconfig" || word == "--context" || word == "KUBECONFIG" {
			target += " " + words[i+1]
		}
	}
	return target
}

// Subject returns r's NAMESPACE/NAME, or its name alone.
func Subject(r *record.Resource) string {
	if r.Namespace == "" {
		return r.Name
	}
	return r.Namespace + "/" + r.Name
}

// SameOwner reports whether two pods of one listing differ only in their random
// suffixes. Listings are sorted, so this spares most pods the search for their workload.
func SameOwner(a, b *record.Resource) bool {
	return a.Listing == b.Listing && a.Namespace == b.Namespace && kube.Twins(a.Name, b.Name)
}
