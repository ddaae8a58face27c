package claim

import (
	"slices"
	"strings"
	"testing"

	"github.com/rvparse/rvparse/parser/record"
)

// describe writes claims as "KIND SUBJECT OF VALUE; …".
func describe(claims []record.Claim) string {
	var all []string
	for _, c := range claims {
		parts := []string{string(c.Kind), c.Subject, string(c.Of), c.Value}
		if c.Floor {
			parts = append(parts, "or later")
		}
		if c.Secondary {
			parts = append(parts, "(secondary)")
		}
		all = append(all, strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " "))
	}
	return strings.Join(all, "; ")
}

type claimCase struct{ name, text, want string }

func runCases(t *testing.T, read func(string) []record.Claim, cases []claimCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if got := describe(read(c.text)); got != c.want {
				t.Errorf("%s\n got %q\nwant %q", c.text, got, c.want)
			}
		})
	}
}

func proseClaims(s string) []record.Claim { return Read(s, false).Claims }

func TestReadProse(t *testing.T) {
	t.Parallel()
	runCases(t, proseClaims, []claimCase{
		{"version", "### Validated on **v1.28.6-rc2+rke2r1**", "version v1.28.6-rc2+rke2r1"},
		{"branch and commit", "Verified on release-1.28 with commit `0a833ef7`", "branch 1.28; commit 0a833ef7"},
		{"default branch", "Validated on main", "branch master"},
		{"node role", "Validated on 3 master nodes", ""},
		{"commit of digits", "Validated using COMMIT=12345678", "commit 12345678"},
		{"another hash", "Verified with digest 0a833ef7", ""},
		{"upgrade", "Upgraded from v1.27.1+k3s1 to v1.28.6+k3s1", "upgrade-from v1.27.1+k3s1; version v1.28.6+k3s1"},
		{"downgrade", "Upgrade and downgrade from v1.28.6+k3s1 to v1.27.1+k3s1", ""},
		{"aside", "Validated on v1.28.6+k3s1, broken in v1.28.5+k3s1", "version v1.28.6+k3s1"},
		{"operating system", "Validated on v1.28.6+k3s1 with Ubuntu 22.04", "version v1.28.6+k3s1"},
		{"known component", "Verified containerd v1.7.11-k3s2", "component containerd v1.7.11-k3s2"},
		{"denied", "This was not validated on v1.28.6+k3s1", ""},
		{"future", "Will be validated on v1.28.6+k3s1", ""},
		{"question", "Was it validated on v1.28.6+k3s1?", ""},
		{"bot command", "/backport validated v1.28.6+k3s1", ""},
		{"bumped", "Traefik is bumped to v3.3.2.", "component Traefik v3.3.2"},
		{"bumped, with no verb to be", "etcd bumped to v3.5.16 ✅", "component etcd v3.5.16"},
		{"bumped from another", "The runc version was bumped from v1.1.9 to v1.2.4 as expected", "component runc v1.2.4"},
		{"updated", "containerd has been updated to v1.7.23", "component containerd v1.7.23"},
		{"updated by the validator", "Helm updated to v3.14.0", ""},
		{"not bumped", "Traefik was not bumped to v3.3.2", ""},
		{"a setting that is bumped", "The timeout was bumped to 1.5", ""},
		{"bumped, and more", "Traefik is bumped to v3.3.2 in the next release.", ""},
		{"step", "2. Confirm the multus chart is v4.0.201", "component multus chart v4.0.201"},
		{"able to validate", "Was able to validate with v1.28.6+k3s1", "version v1.28.6+k3s1"},
		{"not able to validate", "I was not able to validate with v1.28.6+k3s1", ""},
		{"unable to validate", "Unable to validate with v1.28.6+k3s1", ""},
		{"in the past", "I had previously validated with v1.28.6+k3s1", "version v1.28.6+k3s1 (secondary)"},
		{"working in", "Seems to be working in v1.28.6+k3s1, routes survive", "version v1.28.6+k3s1"},
		{"works as expected", "Works as expected on v1.28.6+k3s1", "version v1.28.6+k3s1"},
		{"last good build", "It works on v1.28.5+k3s1 but not on v1.28.6+k3s1", ""},
		{"branch with no hyphen", "Verified on the release1.34 branch", "branch 1.34"},
		{"nightly", "Verified with 4.18.0-0.nightly-2026-03-02", "component 4.18.0-0.nightly-2026-03-02 (secondary)"},
		{"product", "Verified on Rancher Prime v2.11.4", "component Rancher v2.11.4 (secondary)"},
		{"product beside a build", "Verified on Rancher v2.11.4 with v1.28.6+k3s1", "version v1.28.6+k3s1"},
		{"operating system alone", "Validated on Ubuntu 22.04.3", ""},
		{"address", "Verified on host 10.0.0.1", ""},
		{"validator's own upgrade", "Upgrade etcd to v3.5.9", ""},
	})
}

func TestReadCode(t *testing.T) {
	t.Parallel()
	runCases(t, func(s string) []record.Claim { return Read(s, true).Claims }, []claimCase{
		{"verb first", "- Validated on v1.28.6+k3s1", "version v1.28.6+k3s1"},
		{"printed by a program", "checksum verified for v1.28.6+k3s1", ""},
		{"log line", `Verified level=info v1.28.6+k3s1`, ""},
	})
}

func TestReadFlags(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		text                         string
		validated, leads, reproduced bool
		broken                       []string
	}{
		{text: "Validated, all good", validated: true},
		{text: "Tested the snapshot"},
		{text: "## Validated on Version:", validated: true, leads: true},
		{text: "Reproduced on v1.28.5+k3s1", reproduced: true, broken: []string{"v1.28.5+k3s1"}},
		{text: "Was able to reproduce on v1.28.5", reproduced: true, broken: []string{"v1.28.5"}},
		{text: "Was not able to reproduce on v1.28.5"},
		{text: "Works on v1.28.5+k3s1"},
		{text: "Confirmed the bug on v1.28.5", reproduced: true, broken: []string{"v1.28.5"}},
	} {
		got := Read(c.text, false)
		sameFlags := got.Validated == c.validated && got.Leads == c.leads && got.Reproduced == c.reproduced
		if !sameFlags || !slices.Equal(got.Broken, c.broken) {
			t.Errorf("%s: got %+v", c.text, got)
		}
	}
}

func TestContinue(t *testing.T) {
	t.Parallel()
	runCases(t, func(s string) []record.Claim { return Continue(s).Claims }, []claimCase{
		{"item", "- master: 0a833ef7", "branch master; commit 0a833ef7"},
		{"component", "etcd v3.5.9", ""},
		{"sentence", "one two three four five six v1.28.6+k3s1", ""},
	})
}

func TestTitle(t *testing.T) {
	t.Parallel()
	runCases(t, Title, []claimCase{
		{"branch and bump", "[Release-1.28] - Bump etcd to v3.5.9", "branch 1.28; component etcd v3.5.9"},
		{"another product's tag", "[Backport v2.10] Fix the menu", ""},
		{"slashes", "Bump containerd/runc to v1.7.1/v1.1.7", "component containerd v1.7.1; component runc v1.1.7"},
		{"floor", "Bump runc to >= v1.2.4", "component runc v1.2.4 or later"},
		{"no version", "Bump coredns and multus", "component coredns; component multus"},
		{
			"chart and image", "Update ingress-nginx chart 4.1.0 and image v1.2.0",
			"component ingress-nginx chart 4.1.0; component ingress-nginx image v1.2.0",
		},
		{"Kubernetes", "Update Kubernetes to v1.28.6", "version v1.28.6"},
		{"bug report", "Upgrade to calico v3.27.0 breaks DNS", ""},
		{"no component", "Update the docs", ""},
		{"symptom first", "CrashLoopBackOff on helm-install-traefik", "symptom helm-install-traefik CrashLoopBackOff"},
		{"symptom last", "coredns pod stuck in Pending", "symptom coredns Pending"},
		{"status as an adjective", "Pending helm-controller review", ""},
	})
}

func TestSubject(t *testing.T) {
	t.Parallel()
	runCases(t, Subject, []claimCase{
		{"scope", "chore(etcd): v3.5.8 -> v3.5.9 (#12)", "component etcd v3.5.9"},
		{"bare numbers", "Bump actions/checkout from 3 to 4", "component actions/checkout 4"},
		{"name last", "Bump to v1.1.7 of runc", "component runc v1.1.7"},
		{"another verb", "Bump runc to v1.1.7 and add a 1.23 channel", "component runc v1.1.7"},
		{"after a colon", "Pods crash because of a leak: bump runc to v1.1.7", "component runc v1.1.7"},
		{"revert to", "Revert runc to v1.1.7", "component runc v1.1.7"},
		{"revert back to", "Revert runc bump back to v1.1.7", "component runc v1.1.7"},
		{"revert of a bump", "Revert bump of runc to v1.1.7", ""},
		{"revert of a version", "Revert runc v1.1.7", ""},
		{"reason", "Use go1.21.7 because of v1.2.3", "component go 1.21.7"},
	})
}

func TestBody(t *testing.T) {
	t.Parallel()
	runCases(t, Body, []claimCase{
		{"sentence", "This commit bumps etcd to v3.5.9.", "component etcd v3.5.9"},
		{"item", "* wharfie -> v0.6.4", "component wharfie v0.6.4"},
		{"built with", "bump the chart/image builds to go 1.27.4", "component go 1.27.4"},
		{"revert to", "* revert golang to 1.27.6b2", "component golang 1.27.6b2"},
		{"mention", "The crash started with etcd v3.5.8 last week", ""},
	})
}

func TestExpect(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"k8s=v1.28.6":          "version v1.28.6",
		"commit = 0a833ef7":    "commit 0a833ef7",
		"runc>=1.2.4":          "component runc 1.2.4 or later",
		"branch=main":          "branch master",
		"coredns:chart=1.29.0": "component coredns chart 1.29.0",
	} {
		got, err := Expect(text)
		if err != nil || got.Origin != record.OriginFlag || describe([]record.Claim{got}) != want {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
}

func TestExpectSaysWhatToWrite(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"v1.28.6":        "NAME=VALUE",
		"version=1.28":   "a whole version",
		"commit=xyz":     "hexadecimal",
		"branch=topic":   "a release line",
		"coredns=latest": "a component and its version",
	} {
		if _, err := Expect(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestBackgroundIsNoClaim(t *testing.T) {
	t.Parallel()
	const validated, want = "Validated on v1.31.4+k3s1", "version v1.31.4+k3s1"
	runCases(t, proseClaims, []claimCase{
		{"where it failed", validated + " (previously failed on v1.31.3+k3s1)", want},
		{"where a snapshot is from", validated + " by restoring a snapshot taken on v1.31.2+k3s1", want},
		{"the fix's commit", validated + ", which includes commit 3be1f09c", want},
		{"the fix's label", validated + " (fix: 3be1f09c)", want},
		{"the build's commit", validated + " with commit 3be1f09c", want + "; commit 3be1f09c"},
		{"a list", validated + " and v1.31.3+k3s1", want + "; version v1.31.3+k3s1"},
		{"another release line", validated + " on Ubuntu and v1.30.8+k3s1", want + "; version v1.30.8+k3s1"},
		{"where the bug came from", "Validated the fix for the regression in v1.31.3+k3s1", ""},
		{"the bug, confirmed", "Verified the crash on v1.31.3+k3s1 before upgrading", ""},
		{"the bug, gone", "Verified the crash on v1.31.4+k3s1 is gone", want},
		{"a comparison", "Tested v1.31.3+k3s1 for comparison", "version v1.31.3+k3s1 (secondary)"},
		{"another issue's", "Also validated on v1.30.8+k3s1 in #12", "version v1.30.8+k3s1 (secondary)"},
		{"a first try", "I first tested on v1.31.3+k3s1", "version v1.31.3+k3s1 (secondary)"},
	})
}

func TestBuildBeforeItsVerb(t *testing.T) {
	t.Parallel()
	runCases(t, proseClaims, []claimCase{
		{"bare", "v1.31.4+k3s1 validated", "version v1.31.4+k3s1"},
		{"where it is fixed", "Fixed in v1.31.4+k3s1, verified:", "version v1.31.4+k3s1"},
		{"what is verified is the bug", "On v1.31.3+k3s1, verified that it hangs", ""},
		{"where it is broken", "Broken in v1.31.3+k3s1, verified:", ""},
	})
}
