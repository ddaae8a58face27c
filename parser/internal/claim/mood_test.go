package claim

import "testing"

func TestMood(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		want  Mood
		lines []string
	}{
		"a verdict against the fix": {Rejecting, []string{
			"The change made no difference.", "I can't sign off.", "The PR made it worse.", "Back to dev, the mounts stay.",
			"The patch does not appear to have made any difference.",
			"The fix doesn't seem to do anything.", "Moving out of To Test and back to Working.", "I have to fail this.",
			"Same issue on v1.32.0-rc2+k3s1.", "No luck, I get the same error as before.", "No luck with this RC.",
			"Nothing changed with the new build.", "That's a fail from QA.", "The change in 4ade354 made no difference.",
		}},
		"a conclusion behind a condition": {Rejecting, []string{"It only starts if I wipe the data, so the patch did not help."}},
		"no success": {Objecting, []string{
			"No luck.", "That did not help.", "This needs more work.", "Nothing changed.", "Not validated.",
			"Could not confirm the fix.", "Neither the install nor the upgrade works.", "The workaround is still needed.",
			"Back to you.", "I can't close this yet.", "I'm afraid the problem is back.", "Even with the fix, the join is broken.",
			"None of the four test cases passed.", "The problem continues.",
		}},
		"a fault that is back": {Doubtful, []string{
			"The restore hangs exactly as before.", "Nope, same error.", "The pod keeps crashing on the RC.",
			"I can still trigger the panic.",
			"It times out the same way it did last month.", "Got the reported error within a minute.",
			"The agent hangs like it used to.",
		}},
		"a fault of the tested build": {Doubtful, []string{
			"The agent crashes on the RC.", "The routes are missing with the patched binary.", "rc2 is affected.",
			"Reproduced on both the old release and the RC.", "The crash has moved elsewhere on the RC.",
			"The patch is in, but so is the crash.",
			"- [ ] The agent reconnects (fails on the RC)",
		}},
		"good news that is taken back": {Doubtful, []string{
			"It works on Ubuntu but not on RHEL.", "Calico is good now. Cilium still shows the issue.",
			"This needs more work, though the install is fine.",
		}},
		"a hint of a fault": {Uneasy, []string{
			"The member is still not removed.", "Unfortunately the service does not start.",
			"The fix has no effect on the restore.", "I expected two snapshots, but there are seven.",
			"The error continues in the next line.",
			"Although the install works, the restore hangs.", "Before: timeout. After: timeout.", "Almost, but it never joins.",
		}},
		"a bug that outlives the fix": {Uneasy, []string{
			"The panic has moved somewhere else.", "The log changed, the symptom hasn't.", "What the customer got is what we get.",
			"The commit is there, but so is the problem.",
		}},
		"a worried question": {Uneasy, []string{
			"Would you take another look?", "Any chance of a second patch?", "Why does it still hang?",
		}},
		"a verdict for the fix": {Approving, []string{
			"Validated.", "Fix confirmed.", "LGTM, and a bad image still fails.", "No luck at first, but the fix works.",
			"Closing.", "Result: pass",
		}},
		"good news": {Satisfied, []string{
			"The crash is gone.", "The warning is gone, and so is the bug.", "No errors this time.", "It crashed again at first, but the second RC works.",
			"I could not reproduce it.", "The bug is not present on the RC.", "Did this twice and it never failed.",
			"The node that did not join the first cluster is fixed.", "Nothing left to fix here.",
			"Before: timeout. After: no timeout.", "It behaves as documented.", "Although it was slow, the restore works.",
		}},
		"a fault that nothing ties to the fix": {Neutral, []string{
			"A second join fails.", "The agent keeps crashing after a reboot.", "Pulling from Docker Hub does not work.",
			"The description tells of a crash.", "The pod does not start on a tainted node.",
			"RPM install not covered, but it ships the same script.", "I haven't got to the other backports yet.",
		}},
		"another trial": {Neutral, []string{
			"I reverted the patch and the crash is back.", "Tried to trigger the panic again, no luck.",
			"Same error on v1.29.4.", "An invalid token fails again.", "The old release crashes again.",
			"Not validated on Windows.", "The docs are still missing.", "The pods are still running.",
			"The old build hangs; the new build does not.", "Dropped the candidate into place.",
			"The customer had reported that the problem came back.", "Leaving this open until the docs are merged.",
			"You'll still see one line at startup.", "Without the flag it behaves as before.", "Before: crash. After: a clean exit.",
			"With the fix it is a different story.", "Why not use the same approach for K3s?",
			"What the reporter saw is what I see on v1.29.4.", "The issue moved to a later milestone.",
			"The image is bigger, but so is the chart.", "The error has moved elsewhere, as intended.",
			"None of the forged tokens passed.", "Anyone who still hits this should open a ticket.",
		}},
		"not the author's word": {Neutral, []string{
			"Does it crash again on the RC?", "If it hangs again, tell me.", "| second start | nothing changed |",
			"- [ ] No luck", "The log says `no luck with this RC`",
		}},
	} {
		for _, line := range c.lines {
			if got := MoodOf(line); got != c.want {
				t.Errorf("%s: MoodOf(%q) = %d, want %d", name, line, got, c.want)
			}
		}
	}
}
