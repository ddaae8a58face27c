package claim

import "github.com/rvparse/rvparse/internal/ascii"

// The words that keep a failure from being the author's verdict on the fix.
const (
	conditions   phrases = "if, unless, whether, in case, until, once, assuming, suppose"
	suppositions phrases = `maybe, perhaps, why,
		should, would, might, may, will, must, anyone, anybody, someone, whoever, you're, you are,
		to verify, to check, to confirm, to ensure, make sure, expect, expected, expecting, thought, thinking, worried, feared, suspected,
		reported, reports, said, says, saying, mentioned`
	// observations are where "could" means "was able to".
	observations phrases = "could still reproduce, could still replicate, could still see, could still hit"
	requests     phrases = `please check, please confirm, please verify, feel free, can be, otherwise,
		let me know, let us know, you still, you can still, for you, on your`

	earlierTimes phrases = `before the fix, before this fix, before fix, before the patch, before the change,
		before this change, before the upgrade, before upgrade, before upgrading, before the bump, before applying,
		before this, before that, prior to, previously, originally, initially, at first, formerly, used to,
		at the time, at that time, back then, without the fix, without this, without the patch, without the change,
		pre fix, unpatched, baseline, in the replication, in the reproduction,
		previous fix, earlier fix, first pr, first fix, first patch, first attempt, was reopened because, had failed, stable yet, stable release yet`
	reproductions phrases = "reproduced on, reproduced in, reproduced with, reproduced using, replicated on"
	pastTense     phrases = "was, were, had, did, didn't, wasn't, failed"
	pastEvents    phrases = "worked, crashed, hung, happened, occurred, saw, used to"
	presentBuilds phrases = "with the fix, after the fix, the new build, the new version, the new rc, the latest"
	presentTime   phrases = `now, no longer, anymore, any more, after the fix, with the fix, after upgrading,
		is fixed, is resolved, is good, is fine, is gone`

	presentSuccesses phrases = "passes this time, works this time, passes now, works now, fixed now, does now, now passes, now works, now fixed"

	otherMatters phrases = `unrelated, not related, nothing related, separate, separately, another issue, other issue,
		different issue, different bug, different problem, another bug, another ticket, new issue, its own issue,
		known issue, known limitation, tracked in, tracked by, tracked under, tracking, to track, follow up, followup,
		out of scope, not in scope, not part of, end of life, eol, closing this, closing as, closing out,
		harmless, benign, cosmetic, can be ignored, safe to ignore, not a blocker, non blocking, flaky, flake,
		by mistake, accidentally, by accident, auto closed, closed automatically, automatically closed,
		backport pending, backport is pending, pending backport, for backport, for backports, for validation, for qa, for testing, for docs,
		my mistake, my bad, user error, typo`
	// acceptedFailures were intended, or passed by themselves.
	acceptedFailures phrases = `as expected, is expected, are expected, that's expected, it's expected,
		expected behavior, expected behaviour, expected result, expected error, expected failure, expected to,
		as intended, as designed, by design, on purpose, intentionally, deliberately, as it should, as they should, as it must, as they must,
		
		what we want, correctly, properly, rightly, is correct, gracefully, fails over, fail over, fails fast,
		fails closed, is enforced, is blocked, is rejected, helpful, clear error, clear message,
		goes away, went away, then succeeds, recovers, recovered, on retry, transient, briefly, everything works,
		not affect, doesn't affect, don't affect, no impact`
	// badInputs make a failure in their own sentence a negative test.
	badInputs phrases = `invalid, wrong, bad, malformed, anonymous, unauthenticated, unauthorized, untrusted, revoked,
		unsupported, negative, that violates, which violates`

	// errorMessages are in what a program prints as it fails, and calmMessages undo them.
	errorMessages phrases = `error, failed, failure, fatal, panic, refused, timeout, timed out, unable, cannot,
		deadline exceeded, permission denied, no such, reset by peer, x509`
	calmMessages phrases = "no error, no failure, 0 failed, failed 0, without error, grep"

	successes phrases = `fixed, resolved, works, working, gone, passes, validated, verified,
		no longer, not on, not with, not in`
)

var (
	auxiliaries      = ascii.NewList("is are does do did can could has have was were")
	questionSubjects = ascii.NewList("this it that the you we anyone anybody someone they there")
	questionWords    = ascii.NewList(`any anyone thoughts ideas what what's why how who when which should shall would will
		mind please`)
	denials     = ascii.NewList("no false nope none 0")
	contrasts   = ascii.NewList("but however yet")
	ownSubjects = ascii.NewList("it it's this i we")
	// linkWords end no sentence.
	linkWords = ascii.NewList(`a an the and or but if that whether unless when not no is are was be to of on in with as
		still longer been into where`)
	// variables are the things of which "not fixed" says that they vary.
	variables = ascii.NewList(`port nodeport address addresses ip name hostname suffix prefix order ordering size length
		width number count interval delay duration rate value seed uid id location position schedule`)
	imperatives = ascii.NewList("verify check confirm ensure observe notice see expect validate assert try repeat")

	oldAdjectives = ascii.NewList("old older earlier previous prior last released unfixed affected")
	buildNouns    = ascii.NewList(`release releases version versions build builds rc rcs candidate binary binaries patch commit
		one ones minor v1 rke2 k3s`)
)
