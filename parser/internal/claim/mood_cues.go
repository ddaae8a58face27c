package claim

// rejections are a verdict against the fix, which no negative test would give.
var rejections = newCueSet(
	// The author will not accept it.
	cue{unable, "sign off, sign this off, approve, ship", clauseEnd + ", this, it, on"},
	cue{unable, "mark, call, consider, verify, confirm, validate", gap, "fixed, resolved"},
	cue{"have to, has to, going to, must", "fail, reject", theTicket, clauseEnd},
	cue{"am, are", "failing, rejecting", theTicket, clauseEnd},
	cue{"is", "fail", clauseEnd + ", from, for"},
	cue{"qa, validation, verification, retest", "rejected, rejects, result is negative"},
	cue{clauseStart, "no-go, no go, nack, nak", clauseEnd + ", from, on, for"},
	cue{"is", "no-go, no go", clauseEnd + ", from, for"},

	// It goes back.
	cue{clauseStart, "back to", developers, clauseEnd + ", on"},
	cue{moving, gap, "back to", developers, clauseEnd + ", column, team, of"},
	cue{moving, gap, "back to, back in, status to", columns, clauseEnd + ", after, as"},
	cue{clauseStart, "back", "to, in", columns, clauseEnd},

	// The fix is of no use.
	cue{theFix, "made, makes, has, had, does, did", "no difference, no effect, nothing, it worse, things worse", clauseEnd},
	cue{theFix, "in rc, from pr", doesNothing, clauseEnd},
	cue{theFix, doesNothing, "for me, for us, in setup, on setup, in tests, at all"},
	cue{"still", "hitting, seeing, getting", "original, reported"},
	cue{theFix, doesNot, "enough, sufficient, take, hold, holding, " + doItsJob, clauseEnd},
	cue{theFix, doesNot, "fix, " + remedy, gap, theBug},
	cue{theFix, "is, seems, appears, proved, has proven, be", "ineffective, insufficient, incomplete, useless"},
)

// recurrences say that the tested build has the bug.
var recurrences = newCueSet(
	cue{theSame + ", this", theBug, "again, shows up, appears, occurs, happens", gap, testedBuild},
	cue{theSame, gap, theBug, "on, in, with", testedBuild},
	cue{testedBuild, "has, shows, hits, gives", theSame, theBug},
	cue{theBug, gap, "again, back, persists, remains, reappeared, reappears, is present, exists, reproduces", gap, testedBuild},
)

// misgivings read as a failure of the fix with nothing beside them.
var misgivings = newCueSet(
	// More work is asked for.
	cue{"need, needs, require, requires, take, takes, for", gap, moreWork},
	cue{moreWork, gap, needed},
	cue{"need, needs, require, requires", "follow-up pr, follow-up fix, followup pr"},
	cue{"look, check", "again, one more time", clauseEnd},
	cue{clauseStart, "reopen, bouncing", clauseEnd + ", please, pls, this"},
	cue{clauseStart, "back to you"},
	cue{moving, gap, "to", columns + "," + developers, clauseEnd + ", column, team, for"},

	// An approval is withheld or taken back.
	cue{unable, "close, be closed, be marked", clauseEnd + ", done, yet, " + theTicket},
	cue{unable, "mark, call, consider", gap, "done, validated, verified"},
	cue{unable, "confirm, validate, verify, accept", theFix + ", this fix"},
	cue{unable, gap, "green light"},
	cue{"keeping, leaving, keep, leave", theTicket, "open"},
	cue{"ticket, issue, this", "stays, remains, should stay, has to stay, must stay", "open"},
	cue{"taking back, take back, retracting, retract, withdrawing, withholding, removing", gap, approval},
	cue{"taking, pulling", approval, "label off"},
	cue{"spoke too soon, closed prematurely, not ship, no from qa, thumbs down, red-mark, better news"},
	cue{"marking as failed, negative result, unresolved, unsolved, ineffective"},
	cue{"result, outcome, status, verdict, test, qa", gap, "ko, ng, nok, is negative"},
	cue{clauseStart, "fail, failed, rejected, ko, nok", clauseEnd},
	cue{"0 of, zero of, none of", gap, "tests, scenarios, cases, checks, steps", "pass, passed, succeeded"},
	cue{"acceptance criteria, expected result, expectations", gap, isNot, "met, achieved, satisfied"},

	// The fix works in part, or does harm.
	cue{"only", "works, fixes, solves, half"},
	cue{theFix, gap, "only covers, cover only, covers only"},
	cue{"half fixed, half of this, mixed results, less often, less frequent"},
	cue{clauseStart + ", it, " + theFix, "works, holds", "until"},
	cue{"not this bug, not bug $, got worse, is worse, had to roll back, so much for"},
	cue{theFix, "introduced, introduces, caused, causes", "regression"},
	cue{"now", "panics, crashes, segfaults, hangs"},

	// Nothing has changed.
	cue{"no", "luck, dice, joy, good, better, closer, improvement, different, differently", clauseEnd + "," + inComparison},
	cue{clauseStart, noChange, clauseEnd},
	cue{noChange, "in behavior, in behaviour, for me, for us, as before", clauseEnd + ", after, " + theFix},
	cue{noChange, gap, "to buggy, as buggy, as before fix, as before patch, compared to previous, after applying"},
	cue{noChange, "with, on, after, in behavior on, in behaviour on, for us with", testedBuild + "," + theFix, clauseEnd},
	cue{"no change, no difference", "from, between patched, between affected, between old, between buggy"},
	cue{theFix, doesNothing, gap, theBug + ", reported"},
	cue{"not", gap, theFix, "work, works, working, to work"},
	cue{"with or without fix, with or without patch, with or without change, patch or no patch, fix or no fix, regardless of whether, where we started"},
	cue{"like, as if", gap, "nothing", gap, "changed, happened"},
	cue{"despite, even with, even after, even on, in spite of", gap, theFix + "," + testedBuild, clauseEnd + ", merged, applied"},

	// The bug stays.
	cue{theBug, "remains, persists, is present", clauseEnd + ", also, in, on"},
	cue{theBug, "continues, is continue", clauseEnd + ", also"},
	cue{theBug, "continues, is continue", "in, on", testedBuild},
	cue{theBug, "reappeared, stands, is alive, survives, survived, outlived, is there, is untouched"},
	cue{theBug, "refuses to", "die, go away, disappear"},
	cue{theBug, "is, came, comes, keeps coming", "back"},
	cue{"lives on"},
	cue{"workaround", gap, "still", needed},
	cue{"still", gap, "workaround"},
)

// requestsForWork cast doubt even as a question.
var requestsForWork = newCueSet(
	cue{"take, have, having, taking, give it", "another look, another go, second look"},
	cue{"someone, dev, you", gap, "look again"},
	cue{"chance of, can we get, could we get", gap, "second patch, second pr, another patch, another fix, another pr"},
)

// puzzles are questions that take it as given that the bug is there.
var puzzles = newCueSet(
	cue{"why, how come", gap, "still"},
	cue{"why, how come", gap, theSame, theBug},
)

// survivals say in a roundabout way that the bug has outlived the fix.
var survivals = newCueSet(
	cue{"crash, hang, panic, leak, failure, error", "moved, has moved, only moved, shifted", gap, "later, elsewhere, somewhere else"},
	cue{"outcome, symptom, symptoms", "did not, has not, have not", clauseEnd},
	cue{"what", "reporter, customer, user", "saw, got, reported", "is what", "i, we"},
)

// bugsBehindSo end "the fix is in, but so is the bug".
var bugsBehindSo = newCueSet(cue{clauseStart, "is, are", theBug, clauseEnd})

// regrets are a fault where their clause tells nothing else.
var regrets = newCueSet(
	cue{regret},
	cue{theFix + ", it", doesNothing, "on, to, in, for, when"},
	cue{testedBuild, "too, as well, either", clauseEnd},
	cue{"contrary to", gap, "description, changelog, release notes"},
	cue{disagrees},
)

// expectations were not met where a "but" follows them.
var expectations = newCueSet(
	cue{clauseStart + ", i, we", "expected"},
	cue{"should", "be, have, remove, return"},
	cue{hope},
	cue{"would love to, would like to, wish i could", "close, sign off, approve"},
	cue{clauseStart, "close, almost, nearly", clauseEnd},
)

// subjects show that a misgiving is about the fix, or about the bug as it was.
var subjects = newCueSet(
	cue{newBuild},
	cue{clauseStart, "fix, patch, pr"},
	cue{theSame, theBug + ", behavior, behaviour, thing"},
	cue{"as, like", gap, asTold},
	cue{"same way, same place, same step"},
)

// relapses outweigh good news that stands in front of them.
var relapses = newCueSet(
	cue{"still, same, original", gap, theBug + ", timeout"},
	cue{theBug, gap, "reappeared, again, from description, from report, from ticket"},
	cue{theBug, gap, hope},
	cue{"remains, stays", "broken"},
	cue{disagrees},
	cue{"fails, breaks, crashes, hangs", "same way, in same way"},
)

// exceptions take back a part of the good news: "it works on Ubuntu, but not on RHEL".
var exceptions = newCueSet(cue{clauseStart, "not", "on, for, with, in, after"})

// afterwards set what follows them against how it was before the fix.
var afterwards = newCueSet(cue{clauseStart, "after", clauseEnd}, cue{"after it", clauseEnd})

// ties hint that a fault is the bug, or is of the build that should have its fix.
var ties = newCueSet(
	// The build is under test.
	cue{testedBuild},
	cue{"latest, newest, last", gap, "commit, nightly"},
	cue{"from master, after applying, after it"},
	cue{theFix + ", it", doesNothing},
	cue{"followed, following", gap, "steps"},

	// The fault is the one that was reported.
	cue{"still, continue, continues, remain, remains, again, reappears, reappeared, recur"},
	cue{"same, unchanged $, identical, identically, old behavior, old behaviour"},
	cue{"as, like", gap, asTold + ", originally, earlier, ever, written"},
	cue{"as", "often, they did, it did, it has"},
	cue{"original, reported", gap, theBug + ", case, scenario, ticket, report, timeout"},
	cue{theBug, gap, "from, in", "report, ticket, description, issue"},
	cue{"what", "ticket, issue, reporter", "describes, saw, reported"},
	cue{"point of ticket, in this ticket"},

	// It comes whatever is tried.
	cue{"anyway, regardless, despite, notwithstanding, contrary to, with or without, alone"},
	cue{"even", "on, with, after"},
	cue{"on all, on both, every time, second time, third time"},

	// It is a disappointment.
	cue{regret + "," + disagrees},
	cue{hope + ", should be"},
)
