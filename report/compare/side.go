package compare

import (
	"cmp"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/rvparse/rvparse/internal/redact"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/internal/cluster"
)

// A side is one of the two validations, judged.
type side struct {
	name    string
	v       *record.Validation
	result  check.Result
	state   cluster.State
	secrets []record.Secret
	// troubles holds the worst warning or failure on each object.
	troubles map[place]check.Finding
	troubled map[int]bool // the lines of troubles
	complete map[scope]bool

	nodeNames map[string]bool // built on first use
}

type place struct {
	line    int
	subject string
}

// A scope is a kind in a namespace, in all ("*"), or in one not named ("").
type scope struct{ kind, namespace string }

func newSide(name string, validations []record.Validation, terms record.Terms) *side {
	s := &side{name: name, v: &record.Validation{}, troubles: map[place]check.Finding{}, troubled: map[int]bool{}, complete: map[scope]bool{}}
	for _, r := range check.Run(validations, terms).Validations {
		// git log lists the latest commit first; a thread, its latest post last.
		if s.secrets = append(s.secrets, r.Record.Secrets...); !r.Superseded && !s.v.Patch {
			s.result, s.v = r, r.Record
		}
	}
	s.state = cluster.Of(s.v)
	for _, f := range slices.Backward(s.result.Findings) {
		if f.Level.Compare(check.LevelWarn) >= 0 && !strings.HasPrefix(f.Rule, "evidence-") {
			s.troubles[place{f.Line, f.Subject}], s.troubled[f.Line] = f, true
		}
	}
	for _, l := range s.v.Listings {
		if l.Phase == record.PhaseValidation && !l.Filtered && !l.Broken && !s.v.Abridged {
			s.complete[scope{l.Kind, l.Scope}] = true
		}
	}
	return s
}

func (s *side) empty() bool {
	shownBuild := slices.ContainsFunc(s.v.Binaries, func(b record.Binary) bool { return b.Phase == record.PhaseValidation })
	return !shownBuild && len(s.state.Objects)+len(s.images().items)+len(s.components().items) == 0
}

// trouble returns the worst finding on r, which has no level if there is none.
func (s *side) trouble(r *record.Resource) check.Finding {
	if !s.troubled[r.Line] {
		return check.Finding{}
	}
	return s.troubles[place{r.Line, cluster.Subject(r)}]
}

func (s *side) lists(sub subject, kind string) bool {
	return s.complete[scope{kind, "*"}] || s.complete[scope{kind, sub.namespace}]
}

// values returns an inventory of the named values that are not empty.
func values(named map[string]string) inventory {
	inv := inventory{items: map[subject]*item{}}
	for name, value := range named {
		if value != "" {
			inv.items[subject{name: name}] = &item{text: value}
		}
	}
	return inv
}

func (s *side) build() inventory {
	b := s.result.Build
	inv := values(map[string]string{"version": b.Version, "commit": b.Commit, "go": b.GoVersion})
	if commit := inv.items[subject{name: "commit"}]; commit != nil {
		commit.same = commit.text[:min(len(commit.text), 7)]
	}
	return inv
}

func (s *side) environment() inventory {
	e := s.v.Environment
	return values(map[string]string{"os": e.OS, "arch": e.Arch, "infrastructure": e.Infrastructure, "cluster": e.Cluster})
}

// A gathering collects the several values that one subject may have.
type gathering struct {
	inventory
	texts map[subject]map[string]bool
}

func newGathering() gathering {
	return gathering{inventory{items: map[subject]*item{}}, map[subject]map[string]bool{}}
}

func (g gathering) add(name, text string, line int) *item {
	sub := subject{name: name}
	if g.items[sub] == nil {
		g.items[sub], g.texts[sub] = &item{line: line}, map[string]bool{}
	}
	g.texts[sub][text] = true
	return g.items[sub]
}

func (g gathering) done() inventory {
	for sub, it := range g.items {
		it.text = strings.Join(slices.Sorted(maps.Keys(g.texts[sub])), ", ")
	}
	return g.inventory
}

func (s *side) settings() inventory {
	g := newGathering()
	for _, setting := range s.v.Settings {
		g.add(setting.Key, cmp.Or(setting.Value, `""`), setting.Line)
	}
	inv := g.done()
	for _, it := range inv.items {
		if it.same = redact.WithoutAddresses(it.text); strings.Contains(it.text, redact.Mask) {
			it.same = anything
		}
	}
	inv.covers = func(subject, string) bool { return len(s.v.Settings) > 0 }
	return inv
}

// images gives each repository's tags: those running, or else those cached.
func (s *side) images() inventory {
	running := map[string]bool{}
	for _, image := range s.v.Images {
		running[image.Repository] = running[image.Repository] || image.Phase == record.PhaseValidation && image.Tag != "" && !image.Cached
	}
	g, sources := newGathering(), map[string]bool{}
	for _, image := range s.v.Images {
		if image.Phase == record.PhaseValidation && image.Tag != "" && (!image.Cached || !running[image.Repository]) {
			it := g.add(image.Repository, image.Tag, image.Line)
			it.kind = s.source(image.Line)
			sources[it.kind] = it.kind != ""
		}
	}
	g.covers = func(_ subject, kind string) bool { return sources[kind] }
	return g.done()
}

func (s *side) components() inventory {
	g, sources := newGathering(), map[string]bool{}
	for _, c := range s.v.Components {
		if c.Phase != record.PhaseValidation {
			continue
		}
		name, text := c.Name, c.Version
		if c.Kind == record.ArtifactChart || c.Kind == record.ArtifactApp {
			name += " " + string(c.Kind)
		}
		trouble := s.troubles[place{c.Line, c.Release}]
		if c.Status != "" && trouble.Level != "" {
			text += " " + c.Status
		}
		it := g.add(name, text, c.Line)
		if it.kind = s.source(c.Line); c.Status != "" {
			it.level, sources[it.kind] = trouble.Level, it.kind != ""
		}
	}
	for _, c := range s.v.Resolved() {
		g.add(cmp.Or(c.Name, c.File), c.To, c.Line)
	}
	g.covers = func(_ subject, kind string) bool { return sources[kind] }
	return g.done()
}

// source names the unfiltered output that a line is part of, or returns "".
// Two sides can show that an image came or went only from the same source.
func (s *side) source(line int) string {
	listings, commands := s.v.Listings, s.v.Commands
	if i := sort.Search(len(listings), func(i int) bool { return listings[i].Line > line }) - 1; i >= 0 && line <= listings[i].EndLine {
		if s.complete[scope{listings[i].Kind, listings[i].Scope}] && !listings[i].Filtered {
			return listings[i].Kind + " " + listings[i].Scope
		}
		return ""
	}
	if i := sort.Search(len(commands), func(i int) bool { return commands[i].Line > line }) - 1; i >= 0 && line <= commands[i].EndLine && !commands[i].Filtered && !s.v.Abridged {
		return commands[i].Text
	}
	return ""
}
