package claim

import (
	"slices"
	"testing"

	"github.com/rvparse/rvparse/parser/record"
)

func claimsFailure(s string, code bool) bool {
	return slices.Contains(Read(s, code).Claims, record.Claim{Kind: record.ClaimOutcome, Value: record.OutcomeFailed})
}

func TestOutcomeIsClaimed(t *testing.T) {
	t.Parallel()
	for form, lines := range map[string][]string{
		"not fixed": {
			"This is not fixed: old snapshots are never pruned.", "**NOT fixed**", "It doesn’t seem to be fully fixed.",
			"Unless I'm missing a step, this doesn't look fixed to me.",
			"Pruning has not been fixed yet", "Only partially fixed", "The issue is not resolved.", "Not resolved.",
			"Fixed on servers, but not fixed on agents", "Is not fixed for me", "This is not yet fixed.",
			"The issue has not yet been resolved.", "The port leak is not fixed.",
		},
		"before a question": {"This is not fixed, could you take a look?", "Still happening on the RC - any ideas?"},
		"after a concession": {
			"It worked before the upgrade, but it is not fixed.", "The flag should work, but it still fails.",
			"Dev said it was fixed, but I can still reproduce it.",
		},
		"beside a comparison or a pointer": {
			"Still seeing the 30 second timeout.",
			"Still seeing the same error as before.", "The restore still fails like it did previously.",
			"As mentioned above, the issue is still present.", "If you look at the log, the error still occurs.",
			"I still see `failed to get CA certs: connection refused` on the agent.",
		},
		"reproducible with the fix": {
			"I am able to reproduce this with the fix applied.", "Reproducible on the new build.",
		},
		"validation failed": {
			"Validation failed for me.", "### Validation: FAILED ❌", "QA result: fail", "This did not pass validation",
			"Verified failed on master-head", "Test result: FAIL", "Validation failed, now reopening",
			"Result: FAILED", "QA status: FAILED", "**QA result:** :x: FAILED", "Validation result: NOT PASSED",
		},
		"still": {
			"Still happening.", "The stall still happens", "I am still seeing the same error after the upgrade",
			"Still able to reproduce", "Can still reproduce it", "The restore still fails if the node is restarted",
			"The bug is still present", "Still not working as expected", "Pods are still stuck in Terminating",
			"I can confirm that the problem still exists", "Still seeing this on two nodes. Can you take a look?",
			"No luck, it still crashes", "The issue continues to occur", "The reported failure continues to occur with this commit.",
			"Tested rc2 and I was still able to reproduce",
			"@dev it still hangs before the node becomes ready", "Still an issue",
			"I can still reproduce it. Sorry for the bad news.", "For etcd, which is what was reported, it remains broken.",
			"It still fails, the pod violates PodSecurity.", "Still happens on the latest stable.",
			"I could still reproduce this on the RC.", "The memory growth still happens on v1.32.2+k3s1",
			"As you can see the issue still exists", "It's still happening, though less often than it did earlier",
		},
		"the same again": {
			"Able to reproduce the issue on this build too.", "Same issue on this build.",
			"Unfortunately the same error shows up.", "It fails in the same way as before.",
		},
		"a verdict": {
			"Not working as expected, sending it back.", "Test failed.", "Status: ❌ Failed", "As expected, this is not fixed.",
			"Cannot validate, the agent never starts.", "The snapshot validation failed.", "Issue is reproducible on this commit.",
		},
		"handed back": {
			"Moving back to Working: the certificate is not rotated.", "I am sending this back to dev.", "Sending it back.",
			"This has to go back to engineering.", "Returning to development.", "Failing this ticket.", "Marking as failed QA",
			"This one failed validation.", "Outcome: FAIL", "Verification failed ❌ no pod starts",
			"Reopening, it picks the wrong address.", "This will have to go back to dev.", "Fix verification unsuccessful.",
			"Could not confirm the fix because the agent crashes at once.",
		},
		"persists": {"Issue persists.", "The problem persists after a restart", "This remains broken"},
		"reopening": {
			"Reopening.", "Re-opening this issue", "I'm reopening this, since agents never join", "Have to reopen",
			"This needs to be reopened.",
		},
		"the fix": {
			"The fix does not work.", "The fix isn't working as expected", "This does not fix the DNS issue",
			"The patch didn't help", "The fix is incomplete", "The fix has no effect.", "I don't think this is fixed.",
			"That change doesn't fix it.", "The fix is incomplete and a follow-up PR is needed.",
			"Expected two snapshots but there are nine, so this isn't resolved.",
		},
	} {
		for _, line := range lines {
			if !claimsFailure(line, false) {
				t.Errorf("%s: no outcome in %q", form, line)
			}
			if claimsFailure(line, true) {
				t.Errorf("%s: an outcome in the code %q", form, line)
			}
		}
	}
}

func TestOutcomeIsNotClaimed(t *testing.T) {
	t.Parallel()
	for trap, lines := range map[string][]string{
		"question": {
			"Is this still happening on your side, or is it not fixed for agents?", "@qa is this still reproducible",
			"Still failing? I will look.", "It is not fixed, is it?",
		},
		"condition or future": {
			"If it still happens, reopen.", "Feel free to reopen.", "Please reopen if the issue persists",
			"Will reopen", "It may still fail on slow disks", "Closing; let us know if the fix does not work.",
			"Reopen if needed", "Should the problem persist, open a ticket", "It can be reopened.", "Pods could still fail",
			"This should be reopened if it comes back.", "If it starts, but it still fails, reopen.",
		},
		"negation": {
			"It no longer happens.", "Not reopening.", "I could not reproduce the hang, and restoring still works.",
			"No pods are still failing", "I don't think the bug is still present", "No need to reopen",
			"The issue does not persist", "I could not fix the typo", "Still reproducible: no",
			"I am not able to reproduce this with the fix applied.", "It does not need to be reopened.",
		},
		"no verdict": {
			"I was worried that this was not fixed, but it works.", "As expected, a bad token still fails.",
			"Ignore my comment saying that the fix does not work.",
			"Cannot verify this, but the image is there.", "Unable to validate on Windows, where I have no license.",
			"Unfortunately the same error message is used for both.", "Not working as expected was my own config.",
			"Cannot verify, since the proxy never sees it, but the flag is set.", "Reproduced the steps on this cluster too.",
			"Reproduced on this build:", "Status: Failed", "The certificate validation failed.",
			"The first validation failed due to an outage; the rerun is below.",
		},
		"the history of the fix": {
			"The first PR did not fix the issue, the second one did.", "Validation failed on rc1 last week. It passes now.",
			"Validation failed on the previous candidate.",
			"- Last month: partially fixed", "I spent a while thinking this was still broken.",
			"Not fixed in 1.28 yet (backport pending).", "Anonymous access still fails.", "Validation failed: 0",
			"I looked for a case where the problem still occurs, and could not.",
		},
		"nothing is handed back": {
			"No need to send this back to dev.", "Moving back to Done.", "Moving back to the backlog.",
			"DNS is back to working.", "The node came back.",
			"Going back to working on the backport.", "The server is sending back a token.", "Failing this, use the tarball.",
			"Going back to the dev build, it starts.", "Moving back to the dev cluster.",
			"If it breaks I will send it back to dev.", "This had failed validation on rc1.",
		},
		"a value that varies": {
			"The port is not fixed, so I read it from the service.", "Pod names are not fixed.", "We do not use a fixed IP.",
		},
		"something good goes on": {
			"The pods are still running", "Rotation still happens every night", "The snapshot still exists",
			"I can still see the pods", "Data persists after a reboot", "Rebooted, and it is still there",
			"The issue remains fixed", "Still seeing no errors", "I still get the same token",
			"I can still see it in the list", "Still seeing 0 errors", "Still getting 0 failures after an hour",
		},
		"past or old build": {
			"Before the fix this was still failing on every restart.", "On the previous release it still fails.",
			"It was still failing yesterday, but works now", "Without the patch the bug is still reproducible",
			"Still reproducible on v1.32.1+k3s1, and fixed in v1.32.2+k3s1",
			"The issue still occurs on v1.32.1+k3s1 but not with commit 0a833ef7",
			"The issue was still present in rc1 but is fixed in rc2.", "Older K3s versions still hang or still crash",
			"Reproduced on v1.32.1+k3s1, where the issue is still present.",
			"I was able to reproduce this on the old build.", "Before the fix it started, but it still failed later.",
		},
		"expected failure": {
			"A join with the old token still fails as expected", "An invalid token still fails",
			"Validation failed, which is expected", "I still see the error. This is expected.",
			"Validation fails when the flag is missing", "The helm job still fails once and then succeeds on retry.",
		},
		"step": {"3. Verify it is not failing", "- Observe that the error still occurs", "Check whether the issue persists"},
		"another matter": {
			"The flannel error still appears, but that is unrelated", "Restore still fails. Tracked in #12.",
			"Reopening for QA", "Reopening, closed by mistake", "Certificate validation failed",
			"The name is not resolved", "Closing the file and reopening it helps", "Reopening the connection",
			"The fix has no effect on existing clusters.",
			"Restarting does not fix the issue", "Failed: 0", "Results: failed 0, passed 12",
		},
		"not the author's words": {
			"The log said `fix did not work`", `The title is "still failing on arm"`, "~~Not fixed~~", "- [ ] Not fixed",
			"/reopen", "He says that it starts but still fails.", "I still see `no error` in the log.",
		},
	} {
		for _, line := range lines {
			if claimsFailure(line, false) {
				t.Errorf("%s: an outcome in %q", trap, line)
			}
		}
	}
}

func TestOutcomeClaimsItsBuild(t *testing.T) {
	t.Parallel()
	runCases(t, proseClaims, []claimCase{
		{"version", "Reopening, the stall still happens on v1.32.2-rc2+k3s1.", "version v1.32.2-rc2+k3s1; outcome failed"},
		{"commit", "The bug is still reproducible with commit `0a833ef7`", "commit 0a833ef7; outcome failed"},
		{"claimed once", "Validation failed on v1.32.2+k3s1", "version v1.32.2+k3s1; outcome failed"},
		{"not working", "Not working in v1.32.2+k3s1", "version v1.32.2+k3s1; outcome failed"},
	})
	if got := Read("Still reproducible on v1.32.2+k3s1", false); got.Reproduced || len(got.Broken) > 0 {
		t.Errorf("the failed build is taken for the old one: %+v", got)
	}
}
