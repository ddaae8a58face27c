package check

import (
	"cmp"
	"sync"

	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/cluster"
	"github.com/rvparse/rvparse/report/internal/scope"
	"github.com/rvparse/rvparse/report/internal/waiver"
)

const (
	defaultGraceSeconds = 120
	defaultMaxRestarts  = 5
)

// facts are what the rules know of one validation. They are gathered once, and
// no rule changes them, so no rule depends on another.
type facts struct {
	v     *record.Validation // less what must not count
	state cluster.State

	terms        record.Terms // as given; the two thresholds below have the defaults filled in
	graceSeconds int
	maxRestarts  int

	claims         []claim
	setAsideClaims []record.Claim
	tooManyClaims  bool // some were left out of claims
	builds         buildSources
	helmReleases   []*record.Component

	gitBuilds       []gitBuild
	historyOutdated bool // git was asked about a build that the text does not name

	// These cost much in a large cluster, and are worked out only if a rule asks.
	componentVersions func() []*componentVersion
	pods              *podIndex
}

func gatherFacts(v *record.Validation, terms record.Terms) *facts {
	setAside := scope.SetAsideClaims(v)
	v = scope.Of(v)
	f := &facts{v: v, setAsideClaims: setAside, state: cluster.Of(v), terms: mergeTerms(v.Terms, terms)}
	f.graceSeconds = valueOr(f.terms.GraceSeconds, defaultGraceSeconds)
	f.maxRestarts = valueOr(f.terms.MaxRestarts, defaultMaxRestarts)
	f.claims, f.tooManyClaims = gatherClaims(v)
	f.builds = gatherBuilds(v, &f.state, f.claims)
	f.gitBuilds, f.historyOutdated = gatherGitBuilds(f)
	f.helmReleases = f.state.HelmReleases()
	f.componentVersions = sync.OnceValue(func() []*componentVersion { return gatherComponentVersions(f) })
	f.pods = newPodIndex(f.state.Nodes, f.state.Sorted)
	return f
}

// mergeTerms lays the terms that were given over those stored in a report.
func mergeTerms(stored, given record.Terms) record.Terms {
	return record.Terms{
		GraceSeconds: cmp.Or(given.GraceSeconds, stored.GraceSeconds),
		MaxRestarts:  cmp.Or(given.MaxRestarts, stored.MaxRestarts),
		Waivers:      waiver.Merge(stored.Waivers, given.Waivers),
	}
}

func valueOr(value *int, fallback int) int {
	if value == nil {
		return fallback
	}
	return *value
}

// severalReleases reports whether more than one release line is claimed.
func (f *facts) severalReleases() bool { return f.state.Releases.Several() }
