package check

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/words"
)

// Advice never holds input text, since people paste its commands into a shell.

// A proof is the command that shows a version, in each distribution.
type proof struct{ rke2, k3s string }

func sameInBoth(command string) proof { return proof{rke2: command, k3s: command} }

const (
	rke2Bin       = "/var/lib/rancher/rke2/bin/"
	k3sBin        = "/var/lib/rancher/k3s/data/current/bin/"
	imagesCommand = "kubectl describe pods -A | grep Image"
)

var (
	buildProof = proof{rke2: "rke2 -v", k3s: "k3s -v"}
	chartProof = sameInBoth("helm ls -A")
	imageProof = sameInBoth(imagesCommand)
	nodesProof = sameInBoth("kubectl get nodes")
	podsProof  = sameInBoth("kubectl get pods -A")
	// nightlyProof is for a build of some other Kubernetes distribution.
	nightlyProof = sameInBoth("kubectl version")
)

// componentProofs are for the components that no pod's image shows, in one
// distribution or in both. The zero proof is of a library.
var componentProofs = map[string]proof{
	component.Kubernetes: buildProof,
	component.Go:         buildProof,

	"containerd": sameInBoth("kubectl get nodes -o wide"),
	"runc":       {rke2: rke2Bin + "runc --version", k3s: k3sBin + "runc --version"},
	"crictl":     {rke2: rke2Bin + "crictl --version", k3s: "k3s crictl --version"},
	"pause":      sameInBoth("kubectl get nodes -o yaml | grep pause"),
	"etcd":       {rke2: imagesCommand, k3s: "journalctl -u k3s | grep etcd-version"},
	"flannel":    {rke2: imagesCommand, k3s: k3sBin + "flannel"},

	"cri-dockerd": {}, "helm-controller": {}, "kine": {}, "kube-router": {}, "spegel": {},
}

// advice returns the sentence that asks for p. Where the distribution is not
// known, it names the command of each.
func (p proof) advice(distro string) string {
	commands := words.Quote(p.rke2) + " or " + words.Quote(p.k3s)
	switch {
	case p == proof{}:
		return "No command prints the version of a library: judge the commit that bumps it."
	case distro == version.K3s:
		commands = words.Quote(p.k3s)
	case distro == version.RKE2 || p.rke2 == p.k3s:
		commands = words.Quote(p.rke2)
	}
	return "Add the output of " + commands + "."
}

// distro returns the distribution that the evidence or a claim names, or "".
func (f *facts) distro() string {
	if len(f.builds.binaries) > 0 {
		return last(f.builds.binaries).binary.Product
	}
	for _, s := range slices.Concat(f.builds.claimed, f.builds.servers, firstN(f.builds.nodes, maxClaims)) {
		if s.build.Distro != "" {
			return s.build.Distro
		}
	}
	return ""
}

func (f *facts) buildAdvice() string { return buildProof.advice(f.distro()) }

func (f *facts) upgradeAdvice() string {
	return strings.TrimSuffix(f.buildAdvice(), ".") + ` from before the upgrade, under a line "Before upgrade".`
}

// componentAdvice takes the versions that are shown of c's component.
func (f *facts) componentAdvice(c claim, alike []*componentVersion) string {
	if mayBeChartVersion(c, alike) {
		return chartProof.advice(f.distro())
	}
	return componentProof(c).advice(f.distro())
}

// mayBeChartVersion reports whether only images are shown, and of another major
// than c's, of a component whose chart is numbered apart.
func mayBeChartVersion(c claim, alike []*componentVersion) bool {
	if c.Of != "" || len(alike) == 0 || !component.Parse(c.Subject).NumberedApart() {
		return false
	}
	return !slices.ContainsFunc(alike, func(s *componentVersion) bool {
		return s.isChart() || version.SameMajor(c.Value, s.version)
	})
}

func componentProof(c claim) proof {
	switch {
	case c.Of == record.ArtifactChart:
		return chartProof
	case c.Of == record.ArtifactImage:
		return imageProof
	case c.Subject == "":
		return nightlyProof
	}
	p, ok := componentProofs[component.Parse(c.Subject).Canonical()]
	if ok {
		return p
	}
	return imageProof
}
