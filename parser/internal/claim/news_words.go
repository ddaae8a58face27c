package claim

import "github.com/rvparse/rvparse/internal/ascii"

var goodWords = newCueSet(
	cue{`work, works, worked, working, fixed, fixes, resolved, resolves, solved, solves, addressed, effective, holds,
		pass, passes, passed, passing, succeed, succeeds, succeeded, success, successfully, successful $, healthy $`},
	cue{"good, fine, ok, okay, great, green, solid, normal, normally, cleanly, recovers, recovered"},
	cue{"gone, disappeared, has stopped, have stopped, stopped after, stopped $, eliminated, went away, goes away, go away"},
	cue{"we want, we wanted, as expected, correct $, correctly, intact"},
	cue{"behaves as", "intended, designed, documented, specified, advertised, requested, it should, described in pr"},
	cue{"lgtm, validated, verified, to done"},
)

var namedFaults = newCueSet(
	cue{theBug},
	// Something stops.
	cue{`fail, fails, failed, failing, broken, breaks, break, broke, bricks, aborts, fatal, unusable, is red,
		crashed, crashing, panics, panicked, segfaults, crashloops, crashlooping, dies, died, falls over, blows up,
		core dump, nil pointer, oomkilled, oom, ran out`},
	cue{`hangs, hanging, hung, stuck, stalls, stalled, freezes, loops, forever, pending,
		times out, time out, timed out, timing out, timeout, timeouts`},
	cue{`notready, unreachable, unavailable, unhealthy, imagepullbackoff, flapping, disconnect, disconnects,
		rejected, permission denied, conflict, 500, 502, 503, 504`},
	// Something is lost, or left.
	cue{`loses, lost, drops, dropped, corrupts, corrupted, overwritten, missing, absent, disappear, vanishes, vanished,
		empty, ignored, ignores, disregarded`},
	cue{`leaks, leaked, leaking, stale, dangling, duplicate, duplicated, flooded, left running,
		pile up, piling up, keeps climbing, keeps growing`},
	cue{"wrong, incorrect, erroneous, bad, buggy, affected"},
	// The bug is met.
	cue{`reproduce, reproduced, reproduces, reproducible, reproducing, replicate, replicated, repro again,
		happen, happens, happened, happening, occur, occurs, occurred, occurring, recur, recurs, reappears, reappeared,
		hit it, hit this, run into, ran into, ran straight into`},
	cue{"same thing, same story, old behavior, old behaviour, reported behavior, reported behaviour"},
)

// lasting words tell of a fault, unless they start a lastingGood.
var lasting = newCueSet(cue{"still, continue, continues"})

// lastingGood is what is meant to go on, so that its "still" is no fault.
var lastingGood = newCueSet(
	cue{"still, continue to, continues to", `works, work, running, run, start, starts, ready, healthy, up, bound, valid, intact,
		there, present, in place, has, have, reachable, available, accessible, readable, serving, serve, serves, answers, responds,
		connect, exempt, denied, blocked, 0, zero`},
	cue{"still be"},
)

var hopes = newCueSet(cue{hope})

// The kinds of denial.
var (
	isNegative = ascii.NewList("not no never nothing none neither nor without unable zero")
	negatives  = newCueSet(
		cue{"not, no, never, nothing, none, nobody, nowhere, neither, nor, without, unable, zero, 0"},
		cue{"far from, instead of, rather than, " + failsTo},
	)
	failures = newCueSet(cue{failsTo})
	// verbDenials tell of a lack by themselves, as "no restarts" does not.
	verbDenials = newCueSet(cue{"not, never, unable, no connectivity, no ip, no network, no effect $"})
	// reliefs may have a remedy behind their denial, and are good all the same.
	reliefs = newCueSet(
		cue{"nothing left, nothing more, no need, no longer need, not need, not needed, no further work"},
		cue{"not have objections, not case, not from"},
	)
)

const failsTo phrases = "fails to, failed to, fail to"

// What may stand in front of a denial.
var (
	// verdictSubjects end in the denial, and are the fix or stand for it.
	verdictSubjects = newCueSet(
		cue{clauseStart + ", it, this, that, this one, still, " + theWork, auxiliary, "not, never"},
		cue{clauseStart, "not, never, neither, no, far"},
		cue{theFix + "," + testedBuild, gap, "not, never, no, fails, failed"},
	)
	// ownDoings are the author's: "I have not got to the backports".
	ownDoings = newCueSet(cue{clauseStart, "i, we", "have, had, did, was, were, am"})
)

const (
	auxiliary phrases = "is, does, do, did, has, was, could"
	theWork   phrases = "commit, revert, update, upgrade, upgrading, package, validation, verification, behavior, behaviour"
)

// What may stand behind a denial.
var (
	// remedies tell only when they are denied.
	remedies = newCueSet(
		cue{remedy + "," + doItsJob},
		cue{"not fix, never fix, to fix, not hold"},
		cue{"effect on", gap, theBug + ", timeouts"},
	)
	// sightings of a fault are good news when they are denied.
	sightings = newCueSet(cue{`present, there, observed, seen, see, found, appear, appears, show, shown, shows, showing,
		come, came, coming, return, returned, exist, exists, reported, logged, triggered, hits, matches, needed, required`})
	// endsWell is a success that a denial in the subject does not reach: "the node that did not join is fixed".
	endsWell = newCueSet(cue{"is, are, has been, have been, was", "fixed, resolved, solved, gone", clauseEnd})
	// staysOn is denied from afar: "it did not make the error go away".
	staysOn = newCueSet(cue{"go away, gone away"})
)
