package phase

import "github.com/rvparse/rvparse/internal/version"

// The rules in this file place evidence that shows a build. In each function,
// the first that applies decides.

// whyReproduction says why e is of the reproduction, if it is.
func (t *tracker) whyReproduction(e event, next future) reason {
	isBroken := e.isOnAny(t.named.broken)
	switch {
	case t.reproduction.marked && !t.staysInReproduction(e, next):
		return doesNotBelong
	case t.reproduction.marked && isBroken:
		return byNamedBuild
	case t.reproduction.marked:
		return t.reproduction.reason
	case t.showsNodesOfFixedBinary(e, next):
		return doesNotBelong
	case isBroken && next.hasFixedBuild:
		return byNamedBuild
	}
	return doesNotBelong
}

// staysInReproduction reports whether e goes on with a reproduction that a
// marker opened.
func (t *tracker) staysInReproduction(e event, next future) bool {
	switch {
	case t.reproduction.awaitsMarker:
		return true
	case e.mixesBuilds():
		return false
	case !t.reproduction.build.IsZero():
		return e.isOn(t.reproduction.build)
	case len(t.named.broken) > 0:
		return e.isOnAny(t.named.broken)
	}
	// RKE2's nodes print the same before and after a fix, so only a binary can tell.
	mayBeUnfixed := e.listsNodes && e.newest.Distro == version.RKE2 && next.hasNodes()
	return !t.named.isValidated(e) || mayBeUnfixed
}

// showsNodesOfFixedBinary reports whether e is the last node listing, and fits
// a binary above it that is not of the reproduction. RKE2's nodes on a commit
// build print the number of the release before it, which may be the broken one.
func (t *tracker) showsNodesOfFixedBinary(e event, next future) bool {
	isLastListing := e.listsNodes && !next.hasNodes()
	fitsBinary := !t.lastBinary.IsZero() && e.isOn(t.lastBinary)
	return isLastListing && fitsBinary && !t.reproduction.isOpen()
}

// whyBefore says why e is from before an upgrade, if it is.
func (t *tracker) whyBefore(e event, next future) reason {
	switch {
	case e.mixesBuilds():
		return doesNotBelong
	case t.before.marked && t.staysBefore(e):
		return t.before.reason
	case t.before.marked:
		return doesNotBelong
	case t.showsNodesOfOldBinary(e, next):
		return t.before.reason
	case t.named.isValidated(e):
		return doesNotBelong
	case t.isUpgradedLater(e, next):
		return byNodeUpgraded
	case t.named.releaseLines != 1:
		return doesNotBelong // the older build may be another release line's
	}
	return t.whyOlder(e, next)
}

// staysBefore reports whether e goes on with a before phase that a marker opened.
func (t *tracker) staysBefore(e event) bool {
	if !t.before.build.IsZero() {
		return e.isOn(t.before.build) || !version.Precedes(t.before.build, e.newest)
	}
	return t.before.awaitsMarker || !t.before.hasEvidence || !t.named.isValidated(e)
}

// showsNodesOfOldBinary reports whether e lists RKE2's nodes on a release that
// the validated build prints alike, and a later listing shows that build.
func (t *tracker) showsNodesOfOldBinary(e event, next future) bool {
	fitsBoth := t.before.isOpen() && e.isOn(t.before.build) && t.named.isValidated(e)
	return e.listsNodes && fitsBoth && next.hasNodes()
}

// isUpgradedLater reports whether e lists a node that is later on a newer
// build, or is the binary above such a listing.
func (t *tracker) isUpgradedLater(e event, next future) bool {
	if t.named.releaseLines > 1 && !e.isOnAny(t.named.upgradedFrom) {
		return false // the clusters of two release lines may name their nodes alike
	}
	if e.listsNodes {
		return e.upgraded
	}
	return !next.upgradedFrom.IsZero() && version.Node(e.newest, *next.upgradedFrom) != version.Differs
}

// whyOlder places e by the newer build that follows it, if one does.
func (t *tracker) whyOlder(e event, next future) reason {
	later := *next.newest
	if e.listsNodes && !next.hasAfterMarker {
		later = *next.newestNode // a new binary alone may never have been started
	}
	switch {
	case later.IsZero():
		return doesNotBelong
	case e.isOnAny(t.named.upgradedFrom) && version.Precedes(e.newest, later):
		return byNamedBuild
	case version.CompareBase(e.newest, later) >= 0:
		return doesNotBelong
	case next.hasAfterMarker:
		return byMarker
	}
	return byOlderBuild
}
