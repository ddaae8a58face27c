package phase

import (
	"slices"

	"github.com/rvparse/rvparse/internal/version"
)

// A future sums up what follows an event in its text.
type future struct {
	hasEvidence bool

	// A marker counts only if evidence follows it.
	hasValidationMarker bool
	hasLeadIn           bool
	hasAfterMarker      bool

	hasFixedBuild bool // one that is not named as broken

	// Builds are large, so these point at those of later events, or at noBuild.
	newest     *version.Build // of binaries and nodes
	newestNode *version.Build
	// upgradedFrom is the build of the next node listing, if that is later upgraded.
	upgradedFrom *version.Build
}

var (
	noBuild  = &version.Build{}
	noFuture = future{newest: noBuild, newestNode: noBuild, upgradedFrom: noBuild}
)

func (f future) hasNodes() bool { return !f.newestNode.IsZero() }

// lookAhead returns the future of each event.
func (t *tracker) lookAhead(events []event) []future {
	futures := make([]future, len(events))
	f := noFuture
	for i, e := range slices.Backward(events) {
		futures[i] = f
		if e.marker != nil {
			f.addMarker(e.marker.Role)
		} else {
			f.addEvidence(e, t.named)
		}
	}
	return futures
}

func (f *future) addMarker(role Role) {
	if !f.hasEvidence {
		return
	}
	switch role {
	case Validation:
		f.hasValidationMarker = true
	case LeadIn:
		f.hasLeadIn = true
	case After, Upgraded:
		f.hasAfterMarker = true
	case End:
		*f = noFuture
	default:
	}
}

func (f *future) addEvidence(e event, named namedBuilds) {
	f.hasEvidence = true
	if !e.showsBuild() {
		return
	}
	if !e.isOnAny(named.broken) {
		f.hasFixedBuild = true
	}
	f.newest = newer(f.newest, &e.newest)
	if !e.listsNodes {
		return
	}
	f.newestNode = newer(f.newestNode, &e.newest)
	f.upgradedFrom = noBuild
	if e.upgraded {
		f.upgradedFrom = &e.newest
	}
}

// newer returns the newer of two builds. The first may be none.
func newer(a, b *version.Build) *version.Build {
	if a.IsZero() || version.Precedes(*a, *b) {
		return b
	}
	return a
}
