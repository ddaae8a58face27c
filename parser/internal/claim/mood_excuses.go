package claim

// approvals are a verdict for the fix.
var approvals = newCueSet(
	cue{"validated, verified, lgtm, all good, looks good, good to close, ok to close, safe to close, to done"},
	cue{clauseStart + ", am, are", "closing"},
	cue{"confirmed, confirming, can confirm", "fix, fixed, resolved, working"},
	cue{theFix, "is confirmed, confirmed, works $, is working $, is good, holds $"},
	cue{"it, this, " + theBug, "is, has been", "fixed, resolved, solved", clauseEnd},
	cue{clauseStart, "pass, passed, resolved, fixed, validation complete", clauseEnd},
	cue{"this, it, everything, revert", "is good", clauseEnd},
)

// recoveries take back a word against the fix earlier on the line.
var recoveries = newCueSet(
	cue{"now, fixes it, resolves it, is gone, is fixed, passes $"},
	cue{clauseStart + ", it", "works"},
	cue{testedBuild + "," + theFix, gap, "works, is good, is fine"},
)

// intentions show a fault to be meant.
var intentions = newCueSet(
	cue{"as", "expected, intended, designed, documented, requested"},
	cue{"as, like", "it, they", "should, must, ought, are meant to, is meant to"},
	cue{`is expected, are expected, expected failure, by design, on purpose, intentional, intentionally, deliberately,
		asked for, was ask, we want, we wanted, this pr adds, was broken before, matching, in line with,
		correctly, properly, is correct, gracefully, fails fast`},
	cue{`negative test, negative case, failure path, violates, invalid, malformed, anonymous, unauthenticated,
		unprivileged, privileged, non-root, untrusted, revoked`},
	cue{unfit, credential + ", config, manifest"},
	cue{"docs, documentation, steps to"},
)

// novelties show a fault to be over, or to be what the fix brought in on purpose.
var novelties = newCueSet(
	cue{"now, no longer, anymore, more $"},
	cue{"used to be, where it used to, it used to $, they used to"},
)

// provocations are the author's own doing, or hope to see the bug.
var provocations = newCueSet(
	cue{"simulate, simulated, to force, to provoke, killed, reverted, reverting patch, rolled back, downgraded, downgrading"},
	cue{"tried, trying, try, attempted", gap, "to", "trigger, reproduce, break, make, hit, crash"},
	cue{clauseStart, "dropped, broke, corrupted, duplicated, ignored"},
	cue{clauseStart, "to trigger, to reproduce"},
	cue{"grepped, grepping, searched, searching, checked for, looked for, ^ compared"},
)

// sparings take the sting out of a misgiving: they name what should not change, or was not tried.
var sparings = newCueSet(
	cue{"no effect, no difference, no change, unchanged", "on, to, for", "existing, other, running, default, users, clusters"},
	cue{"what we want, what we wanted, as expected $, as intended, as designed, is expected"},
	cue{unfit, credential, gap, "not work, no longer works"},
	cue{isNot, "validated, verified", "on, with, for"},
	cue{clauseStart, "did not cover, not covered"},
	cue{"open", gap, "docs, documentation, backport, backports, release"},
	cue{"no", "further work, more work, objections"},
)

var otherBugs = newCueSet(
	cue{"is unrelated, are unrelated, ^ unrelated, unrelated to, not related, nothing to do with, out of scope"},
	cue{"separate, another, different, known, backport, own", "issue, bug, ticket, limitation"},
	cue{"separately, tracked, harmless, cosmetic, flaky, flake, my mistake, typo in"},
)

// oldBuilds are those that a fault is told of. One that is upgraded from or compared with is not.
var oldBuilds = newCueSet(
	cue{onBuild, "some-release, latest stable, ga, affected version, broken version"},
	cue{onBuild, "old, older, earlier, previous, prior, last", "release, version, build, binary, stable, ga"},
	cue{clauseStart + ", on, in", "old, older, earlier, previous, prior, last", "one"},
	cue{"old, previous", "binary, commit"},
	cue{"before, without", "fix, patch"},
	cue{"first, previous, earlier", "fix, pr, attempt, change"},
	cue{"unpatched, previously, at first, earlier it, before it, up to some-release, reproduction run, earlier comment"},
	cue{"did not, was, were", gap, "in original report"},
	cue{clauseStart, "originally", clauseEnd},
	cue{"those versions, before this pr"},
	cue{"user, reporter, customer", "reported, said, had reported"},
	cue{clauseStart + ", original, reference, background", "bug, issue, problem, symptom, report", "was, caused"},
)

// likenings set the tested build beside an old one.
var likenings = newCueSet(
	cue{"both, between, than, compared to, identical to, differently from, different from, same way, with or without"},
	cue{"same", "version, behavior, behaviour, result", "as"},
	cue{"as, like", "before, it did, it was, they did, on, in"},
)

var testedBuilds = newCueSet(cue{testedBuild})

var openConditions = newCueSet(
	cue{"if, unless, in case, feel free, let me know, let us know, would have, ^ had fix, i thought"},
	cue{"anyone", "who, that, still, else, seeing, hitting"},
)

// instructions tell what to look for, and not what was seen.
var instructions = newCueSet(
	cue{clauseStart, "verify, look for, check that, confirm, ensure, make sure, observe, expect, validate"},
	cue{"should, must, may, might, you will", "not, be, fail, still, see, show"},
)
