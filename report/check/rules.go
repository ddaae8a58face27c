package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/parser/record"
)

// A Rule is one thing that rvparse checks. The same text serves help and manual.
type Rule struct {
	ID      string
	Levels  string // the levels that it can give
	Summary string // one line
	Doc     string

	// A health rule has object: each object gets the first that applies.
	// Any other rule has run.
	object func(*ward, *record.Resource) *Finding
	run    func(*judge)
}

const (
	notReadyRule = "not-ready"
	reusedRule   = "evidence-reused"
)

// rules run in this order.
var rules = []Rule{
	{ID: "terminating", Levels: "warn", object: terminating,
		Summary: "An object is being deleted.",
		Doc:     "Its status is Terminating. List it again once it is gone."},
	{ID: "pod-error", Levels: "fail, warn, note", object: podError,
		Summary: "A pod's status is an error.",
		Doc: "The status, with or without `Init:`, starts with `Err` or `OutOf`, ends in `Error` or `BackOff`, or is Failed, " +
			"Evicted, OOMKilled, Unknown, ContainerStatusUnknown, InvalidImageName, `ExitCode:N` or `Signal:N`. " +
			"A failed pod that is not in a BackOff is a note where its listing has a Completed pod of its workload, no older: " +
			"the retry worked. An Evicted or ContainerStatusUnknown pod beside a ready one of its workload only warns."},
	{ID: "job", Levels: "fail, warn", object: job,
		Summary: "A Job failed, or is not complete.",
		Doc:     "A Job that Failed fails. One that is neither complete nor Suspended warns once it is older than `--grace`."},
	{ID: "helm-release", Levels: "fail, warn", run: judgeReleases,
		Summary: "A helm release failed, or is pending.",
		Doc:     "Read from `helm ls`. The last listing of a release counts."},
	{ID: notReadyRule, Levels: "fail, warn, note", object: notReady,
		Summary: "A pod, node, volume claim or workload is not ready.",
		Doc: "A pod that is neither Running n/n nor Completed; a node that is not Ready; a PVC that is not Bound; any kind whose " +
			"READY or AVAILABLE cell starts with `False`; a workload with fewer pods ready than desired. It warns up to `--grace` " +
			"of age and then fails; an unknown age is old. A workload with some pods ready, and a Pending pod beside a ready one " +
			"of its workload, only warn. An unmet readiness gate is a note."},
	{ID: "cordoned", Levels: "warn", object: cordoned,
		Summary: "A node is SchedulingDisabled.",
		Doc:     "An upgrade that did not finish leaves its node so."},
	{ID: "restarts", Levels: "warn, note", object: restarts,
		Summary: "A running pod has restarted.",
		Doc:     "A note, or a warning past `--max-restarts`, unless the last restart was over an hour ago."},
	{ID: "unread-row", Levels: "warn, note", run: judgeUnread,
		Summary: "A row of pods or nodes could not be read.",
		Doc: "What was not read is never taken for healthy. The same goes for YAML or JSON that is cut off. " +
			"A `...` that stands for rows left out is a note."},
	{ID: "command-error", Levels: "warn", run: judgeErrors,
		Summary: "kubectl printed an error.",
		Doc:     "An error of kubectl's own, such as a refused connection, with no later listing of the kinds asked for."},

	{ID: "claim-version", Levels: "pass, fail, warn, note", run: claimsOf(record.ClaimVersion, versionClaim),
		Summary: "The version claimed is the one shown.",
		Doc: "Held against binaries, nodes and `kubectl version`'s server; unproven, it warns. RKE2's nodes show neither `-rcN` nor " +
			"`+dev.SHA`: they confirm a candidate, but leave a commit build unproven, since the unfixed release prints the same. " +
			"A title's version is held to its major, minor and patch only. A line is no evidence for itself: a headline that is a " +
			"whole `rke2 version … (hash)` line, with nothing else to go by, is a note. So is a misspelt suffix."},
	{ID: "claim-commit", Levels: "pass, fail, warn", run: claimsOf(record.ClaimCommit, commitClaim),
		Summary: "The commit claimed is the one shown.",
		Doc:     "Held by prefix against a binary's hash or the hash in a version's suffix; unproven, it warns."},
	{ID: "claim-branch", Levels: "pass, fail, warn, note", run: claimsOf(record.ClaimBranch, branchClaim),
		Summary: "The build is of the branch claimed.",
		Doc: "Held against the build's minor; unproven, it is a note. `master` cannot be proven, and warns under a title that " +
			"names a release. A branch alone never makes a pass."},
	{ID: "claim-upgrade", Levels: "pass, fail, note", run: claimsOf(record.ClaimUpgradeFrom, upgradeClaim),
		Summary: "The upgrade started from the version claimed.",
		Doc:     "Held against evidence of the before phase, and it must be older than the validated build. Unproven, it is a note."},
	{ID: "claim-component", Levels: "pass, fail, warn, note", run: judgeComponents,
		Summary: "A component has the version claimed.",
		Doc: "In a cluster it is held against images, charts, runtimes and tools. Only an older version of an equal name, with the " +
			"same major and a minor at most five behind, contradicts; any other mismatch is unproven and warns. Images cached on " +
			"a node count only where none of that name is shown running. In a commit it is held against the diff: contradicted if " +
			"the diff changes its name to something else, unproven if the diff does not touch it, and a note if the version stands " +
			"on an unchanged line. A component with no version gets a note of the versions seen."},
	{ID: "claim-symptom", Levels: "pass, fail, warn", run: claimsOf(record.ClaimSymptom, symptomClaim),
		Summary: "The symptom in the title is gone.",
		Doc:     "For a title such as \"CrashLoopBackOff on X\", objects named like X must be listed, and none in that status."},

	{ID: "node-version", Levels: "fail, warn", run: judgeNodeVersions,
		Summary: "A node runs another build.",
		Doc:     "It fails against the binary or the claim. With neither, nodes that differ from each other warn."},
	{ID: "binary-hash", Levels: "warn", run: judgeBinaryHashes,
		Summary: "A version line has two different hashes.",
		Doc:     "The hash in the version's suffix is not the one in its brackets, so the line was edited or pieced together."},
	{ID: "evidence-age", Levels: "warn", run: judgeAges,
		Summary: "A row is older than its cluster.",
		Doc: "A build is claimed, and an object is over five minutes older than every node of an unfiltered node listing that " +
			"comes after it. The row is from another cluster or out of order, unless the cluster was restored."},
	{ID: reusedRule, Levels: "warn",
		Summary: "Validations of different builds share evidence.",
		Doc: "Only an audit finds this. Two share a line that two clusters could not both print (a generated pod name, a " +
			"sub-second timestamp); or three or more share a row of a pod, node or workload with its AGE; or one hash stands for " +
			"two release lines."},
	{ID: "secret", Levels: "note", run: noteSecrets,
		Summary: "The input gives a secret away.",
		Doc:     "Every output masks it, but it still stands wherever the input was posted. Masking never changes a verdict."},
	{ID: "waiver", Levels: "note", run: applyWaivers,
		Summary: "A waiver matches nothing.",
		Doc: "`--waive 'RULE[:GLOB]=REASON'` makes notes of a rule's findings, or of those on objects whose name or " +
			"`namespace/name` matches GLOB. They stay in the report with the reason. Prose never waives."},
}

// Rules returns every rule.
func Rules() []Rule { return slices.Clone(rules) }

// ParseWaiver reads RULE=REASON or RULE:GLOB=REASON.
func ParseWaiver(s string) (record.Waiver, error) {
	const form = "write RULE[:GLOB]=REASON, such as 'not-ready:old-server-*=removed by the restore'"
	target, reason, _ := strings.Cut(s, "=")
	rule, glob, _ := strings.Cut(target, ":")
	w := record.Waiver{Rule: strings.TrimSpace(rule), Glob: strings.TrimSpace(glob), Reason: strings.TrimSpace(reason)}
	_, badGlob := path.Match(w.Glob, "")
	switch {
	case !slices.ContainsFunc(rules, func(r Rule) bool { return r.ID == w.Rule }):
		return record.Waiver{}, fmt.Errorf("there is no rule %q (rvparse rules lists them): %s", w.Rule, form)
	case w.Reason == "":
		return record.Waiver{}, fmt.Errorf("nothing is waived without a reason: %s", form)
	case badGlob != nil:
		return record.Waiver{}, fmt.Errorf("%q is no valid glob: %s", w.Glob, form)
	}
	return w, nil
}
