package check_test

import (
	"slices"
	"testing"

	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/check"
)

const (
	getImages = "$ kubectl get pods -o yaml | grep image:\n"
	newDNS    = "  image: rancher/hardened-coredns:v1.11.1\n"
	oldDNS    = "  image: rancher/hardened-coredns:v1.10.1\n"
	bumpDNS   = "Bump coredns to v1.11.1\n\n"

	bothReleases = "Validated on v1.28.6+k3s1 and v1.27.9+k3s1\n"
	binary128    = "$ k3s -v\nk3s version v1.28.6+k3s1 (0a833ef7)\n"
	binary127    = "$ k3s -v\nk3s version v1.27.9+k3s1 (5d1f0c7b)\n"

	crictlImages = "$ crictl images\n"
)

func runtimeImage(tag string) string {
	return "docker.io/rancher/rke2-runtime   " + tag + "   3f1a2b3c4d5e6   90MB\n"
}

func helmList(status, chart, app string) string {
	return "$ helm ls\nweb\tshop\t1\t2024-01-01 UTC\t" + status + "\t" + chart + "\t" + app + "\n"
}

func deployment(upToDate string) string {
	return "$ kubectl get deploy\nNAME   READY   UP-TO-DATE   AVAILABLE   AGE\ndns    2/2     " + upToDate +
		"            2           3h\n"
}

type claimCase struct{ name, text, want string }

func runClaimCases(t *testing.T, cases []claimCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if got := summarize(check.Run(parse(t, c.text), record.Terms{})); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestRunLeavesTheRecordOfARepeatedClaim(t *testing.T) {
	t.Parallel()
	validations := parse(t, "Validated on v1.28.6+k3s1\n"+binary128)
	fromFlag := record.Claim{Kind: record.ClaimCommit, Value: "0a833ef7", Origin: record.OriginFlag}
	inText := record.Claim{Kind: record.ClaimCommit, Value: "0a833ef7", Origin: record.OriginBody, Line: 1}
	validations[0].Claims = []record.Claim{fromFlag, inText}

	check.Run(validations, record.Terms{})
	if got := validations[0].Claims[0]; got != fromFlag {
		t.Errorf("the claim became %+v", got)
	}
}

func TestBuildClaims(t *testing.T) {
	t.Parallel()
	const (
		candidate    = "Validated on v1.28.6-rc2+rke2r1\n"
		windows      = "win   Ready   <none>   9m   v1.28.6\n"
		reproduction = "### Replication Results\n"
		validation   = "### Validation Results\n"
		oldBinary    = "rke2 version v1.28.5+rke2r1 (5d1f0c7b99aa)\n"
	)
	rc1, rc2 := runtimeImage("v1.28.6-rc1-rke2r1"), runtimeImage("v1.28.6-rc2-rke2r1")
	runClaimCases(t, []claimCase{
		{"Windows nodes and r1", "Validated on v1.28.6+rke2r1\n" + windows, "pass"},
		{"Windows nodes and r2", "Validated on v1.28.6+rke2r2\n" + windows, "warn claim-version"},
		{"a Linux node shows r2", "Validated on v1.28.6+rke2r2\nn1   Ready   <none>   9m   v1.28.6+rke2r2\n" + windows, "pass"},

		{"runtime image of another candidate", candidate + node + crictlImages + rc1, "fail claim-version"},
		{"old runtime image beside the new", candidate + node + crictlImages + rc1 + rc2, "pass"},
		{"runtime image against a binary", candidate + rke2 + crictlImages + rc1, "pass"},
		{"runtime image of a past release", candidate + node + crictlImages + runtimeImage("v1.28.5-rke2r1"), "pass"},
		{
			"runtime image shows a commit",
			"Validated on 0a833ef7\n" + crictlImages + runtimeImage("v1.28.6-dev.0a833ef7"), "pass",
		},

		{"reproduced on the same binary", candidate + reproduction + rke2 + validation + rke2, "warn same-build"},
		{"reproduced on the version claimed", candidate + reproduction + rke2 + validation + node, "warn same-build"},
		{"reproduced on another binary", candidate + reproduction + oldBinary + validation + rke2, "pass"},

		{"past validation alone", "Previously validated on v1.28.5+rke2r1\n" + rke2, "fail claim-version"},
		{"past validation as background", candidate + "Previously validated on v1.27.9+rke2r1\n" + rke2, "pass"},
	})
}

func TestComponentClaims(t *testing.T) {
	t.Parallel()
	const (
		nightly  = "Verified with 4.18.0-0.nightly-2026-03-02\n"
		template = "$ kubectl get deploy dns -o yaml | grep image:\n" + newDNS
	)
	runClaimCases(t, []claimCase{
		{"above a floor", "Bump coredns to >= v1.10.0\n\n" + getImages + newDNS, "pass"},
		{"below a floor", "Bump coredns to >= v1.11.0\n\n" + getImages + oldDNS, "fail claim-component"},
		{
			"a chart's own number is above the floor",
			"Bump coredns to >= v1.11.0\n\n" + helmList("deployed", "rke2-coredns-1.29.002", "1.10.1"),
			"fail claim-component",
		},
		{"upstream half", "Bump web chart to 4.5.6\n\n" + helmList("deployed", "web-104.0.1+up4.5.6", "1.0"), "pass"},

		{"old and new in one output", bumpDNS + node + getImages + newDNS + oldDNS, "warn claim-component"},
		{"old and new with no command", bumpDNS + oldDNS + newDNS + node, "warn claim-component"},
		{"old is gone in the last output", bumpDNS + getImages + newDNS + oldDNS + getImages + newDNS, "pass"},
		{"old is only cached", bumpDNS + cached + "docker.io/rancher/hardened-coredns   v1.10.1\n", "pass"},

		{
			"uninstalled release", bumpDNS + node + helmList("uninstalled", "coredns-1.29.0", "1.11.1"),
			"warn claim-component",
		},
		{"template that is rolled out", bumpDNS + deployment("2") + template, "pass"},
		{"template that is not", bumpDNS + deployment("0") + template, "warn claim-component not-ready"},

		{
			"another product", "Verified on Rancher v2.11.4\n" + helmList("deployed", "rancher-2.11.1", "v2.11.1"),
			"fail claim-component",
		},
		{"another product as background", "Validated on v1.28.6+rke2r1\nTested with Rancher v2.11.4\n" + node, "pass"},
		{"nightly build not shown", nightly + node, "warn claim-component"},
		{"nightly build shown", nightly + "$ oc version\nServer Version: 4.18.0-0.nightly-2026-03-02\n", "pass"},
	})
}

func TestEachReleaseLineIsJudgedByItself(t *testing.T) {
	t.Parallel()
	first := bothReleases + binary128 + getImages + newDNS
	runClaimCases(t, []claimCase{
		{"both new", bumpDNS + first + binary127 + getImages + newDNS, "pass"},
		{"one old", bumpDNS + first + binary127 + getImages + oldDNS, "fail claim-component"},
		{"one not shown", bumpDNS + first + binary127, "warn claim-component"},
		{"one only cached", bumpDNS + first + binary127 + cached, "pass"},
		{"tied to neither", bumpDNS + bothReleases + getImages + newDNS + binary128 + binary127, "pass"},
		{
			"each has its own claim",
			bothReleases + binary128 + "\nConfirm the coredns image is v1.11.1\n" + getImages + newDNS +
				binary127 + "\nConfirm the coredns image is v1.10.1\n" + getImages + oldDNS,
			"pass",
		},
		{
			"symptom shown on one",
			"Pending on web-app\n\n" + bothReleases + binary128 + pods + "web-app   1/1   Running   0   9m\n" + binary127,
			"warn claim-symptom",
		},
	})
}

func TestUnprovenClaimSaysWhatWouldProveIt(t *testing.T) {
	t.Parallel()
	for _, c := range []claimCase{
		{"version", "Validated on v1.28.6+k3s1\n", "Add the output of `k3s -v`."},
		{"commit", "Validated on 0a833ef7\n" + node, "Add the output of `rke2 -v`."},
		{"no distribution", "Validated on 0a833ef7\n", "Add the output of `rke2 -v` or `k3s -v`."},
		{"chart", "Bump multus chart to v4.0.2\n\n" + node, "Add the output of `helm ls -A`."},
		{"etcd in RKE2", "Bump etcd to v3.5.9\n\n" + node, "Add the output of `kubectl describe pods -A | grep Image`."},
		{"a chart's number", "Bump coredns to 3.1.0\n\n" + getImages + newDNS, "Add the output of `helm ls -A`."},
		{"etcd in K3s", "Bump etcd to v3.5.9\n\n" + binary128, "Add the output of `journalctl -u k3s | grep etcd-version`."},
		{"symptom", "Pending on web-app\n\n" + node, "Add the output of `kubectl get pods -A`."},
		{"confirmed", "Validated on v1.28.6+rke2r1\n" + node, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			findings := check.Run(parse(t, c.text), record.Terms{}).Validations[0].Findings
			i := slices.IndexFunc(findings, func(f check.Finding) bool { return f.Claim != "" })
			if i < 0 || findings[i].Advice != c.want {
				t.Errorf("got %+v, want the advice %q", findings, c.want)
			}
		})
	}
}
