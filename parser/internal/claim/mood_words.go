package claim

// The classes of words that cues are made of. They are in lower case, and as
// readRemark leaves them: with no article, and with "not" for "n't".
const (
	theFix phrases = `fix, fixes, patch, pr, backport, bump, change, solution, correction, remediation, hotfix, follow-up,
		new flag, new option, new setting`
	theBug phrases = `issue, issues, bug, problem, problems, defect, regression, symptom, symptoms, anomaly,
		error, errors, failure, failures, crash, crashes, hang, leak, deadlock, race, panic, segfault, outage,
		cve, crashloop, crashloopbackoff, stack trace`
	theTicket phrases = "this, it, this one, ticket, issue, card, this ticket, this issue, this fix, fix, this validation"
	theSame   phrases = "same, original, reported"
	asTold    phrases = "before, reported, described, in report, in ticket, in issue, when this was filed, when it was filed"

	// newBuild should have the fix. "The latest release" does not, since bugs are reproduced on that.
	newBuild phrases = `rc, rcs, candidate, on master, patched,
		this build, this commit, this version, this release, by this commit,
		new build, new builds, new version, new versions, new release, new binary, new image, new chart, new commit, new code,
		latest commit, latest build, latest master, newest commit,
		commit build, patched build, provided build, corrected version, fix commit, fix branch, contains fix, contains pr`
	withFix phrases = `with fix, with patch, with change, with pr, with this fix, with this change, this pr,
		after fix, after patch, after change, post-fix, hotfix, fix applied, fix in place, fix included, applying fix, applying patch,
		latest fix, latest change, provided fix, tried fix, tested fix, on fix, attempt at fix`
	testedBuild phrases = newBuild + "," + withFix
	onBuild     phrases = clauseStart + ", on, in, with, using, running, for, of, while, where"

	unable phrases = `can not, could not, unable to, not able to, will not, not going to, not ready to, in no position to,
		not think we can, not think i can`
	isNot   phrases = "not, never"
	doesNot phrases = "is not, does not, did not, has not, was not, seems not, not, never, fails to, failed to"

	developers phrases = "dev, devs, developer, developers, development, engineering, author, pr author, assignee, drawing board"
	columns    phrases = "working, in progress, progress, to do, todo, next up, reopened, rework, needs-fix, needs-work"
	moving     phrases = `moving, moved, putting, setting, sending, returned, returning, changed, changing, handing,
		assigning, reassigning, bouncing, kicking, go, goes, going`
	approval phrases = "approval, validation, validated, sign-off"
	needed   phrases = "needed, required, necessary"
	moreWork phrases = `more work, further work, additional work, rework, reworking, revisiting, to be revisited,
		to be reworked, another fix, another patch, another pr, another round, another look, another pass, another iteration,
		another attempt, another go, second look, one more round, dev attention, proper fix, real fix, different approach`

	noChange phrases = `no change, no changes, no difference, no effect,
		nothing changed, nothing has changed, nothing is changed, nothing was changed, nothing is different,
		same behavior, same behaviour, same result, same results, same outcome,
		behavior is same, behaviour is same, behavior is unchanged, behaviour is unchanged, result is same, result is identical`
	doesNothing  phrases = `has no effect, had no effect, makes no difference, made no difference, makes no dent, does nothing`
	inComparison phrases = "with, on, from, than, to, at all"
	hope         phrases = "supposed to, meant to, should have, was hoping, had hoped, claims to"
	disagrees    phrases = "says otherwise, say otherwise, shows otherwise, show otherwise"
	regret       phrases = "nope, unfortunately, sadly, regrettably, bad news, afraid, alas"

	// remedy and doItsJob are what a fix does.
	remedy phrases = `solve, resolve, address, help, helped, helping, cure, cures, cured, correct, corrected,
		repair, repaired, plugged, eliminate, get rid, got rid, clear, cover, handle, stop, prevent,
		improve, improved, improvement, budged, achieved, satisfy, enough, sufficient, survive,
		cause of, restore previous, made it into, make it into`
	doItsJob phrases = `do it, do job, do trick, do its job, doing its job, do anything, cut it, pan out,
		make difference, made difference, have made difference`

	unfit      phrases = "wrong, bad, old, expired"
	credential phrases = "token, password, credentials, cert, certificate"
)
