package printed

import (
	"path"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
)

// A versionForm is a way in which a version is printed: behind a lead.
type versionForm struct {
	lead string
	kind record.Artifact
	name string // empty where the name is in front of the version, as in a chart's file
	// anywhere is set where the lead need not start the line.
	anywhere bool
}

var versionForms = []versionForm{
	{lead: "containerd://", kind: record.ArtifactRuntime, name: "containerd", anywhere: true},
	{lead: "docker://", kind: record.ArtifactRuntime, name: "docker", anywhere: true},
	{lead: "cri-o://", kind: record.ArtifactRuntime, name: "cri-o", anywhere: true},
	{lead: "RuntimeVersion:", kind: record.ArtifactRuntime, name: "containerd"},
	{lead: "containerd github.com/", kind: record.ArtifactTool, name: "containerd"},
	{lead: "containerd containerd.io", kind: record.ArtifactTool, name: "containerd"},
	{lead: "ctr github.com/", kind: record.ArtifactTool, name: "containerd"},
	{lead: "runc version", kind: record.ArtifactTool, name: "runc"},
	{lead: "crictl version", kind: record.ArtifactTool, name: "crictl"},
	{lead: "version.BuildInfo{", kind: record.ArtifactTool, name: "helm"},
	{lead: "etcd Version:", kind: record.ArtifactTool, name: "etcd"},
	{lead: "etcdctl version:", kind: record.ArtifactTool, name: "etcdctl"},
	{lead: `etcd-version"`, kind: record.ArtifactTool, name: "etcd", anywhere: true},
	{lead: `etcd-version\"`, kind: record.ArtifactTool, name: "etcd", anywhere: true},
	{lead: `"etcdserver"`, kind: record.ArtifactTool, name: "etcd", anywhere: true},
	{lead: "CNI Plugin flannel version", kind: record.ArtifactTool, name: "flannel-cni-plugin"},
	{lead: "CoreDNS-", kind: record.ArtifactTool, name: "coredns"},
	{lead: "Server Version: version.Info", kind: record.ArtifactServer, name: component.Kubernetes},
	{lead: "Server Version:", kind: record.ArtifactServer, name: component.Kubernetes},
	{lead: "chart-url", kind: record.ArtifactChart, anywhere: true},
	{lead: "helm.sh/chart", kind: record.ArtifactChart, anywhere: true},
}

// Components returns the versions of charts, runtimes and tools on a line.
func Components(s string) []record.Component {
	if !strings.Contains(s, ".") {
		return nil
	}
	if release, ok := helmRow(s); ok {
		return release
	}
	for _, form := range versionForms {
		rest, ok := strings.CutPrefix(s, form.lead)
		if !ok && form.anywhere {
			_, rest, ok = strings.Cut(s, form.lead)
		}
		if !ok {
			continue
		}
		if c := form.read(rest); c.Version != "" {
			return []record.Component{c}
		}
	}
	return nil
}

// read takes the first version in what follows the lead.
func (f versionForm) read(rest string) record.Component {
	c := record.Component{Kind: f.kind, Name: f.name}
	for word := range strings.FieldsFuncSeq(rest, func(r rune) bool { return strings.ContainsRune(" \t\"'`\\,=", r) }) {
		if f.name == "" {
			c.Name, c.Version = version.SplitName(strings.TrimSuffix(path.Base(word), ".tgz"))
		} else if version.Dotted(word) {
			c.Version = word
		}
		// A runtime's lead also starts a container's ID.
		if c.Version != "" || strings.HasSuffix(f.lead, "://") {
			break
		}
	}
	return c
}

// Tool reads "NAME version V" or a bare version, as the answer of a program
// that was asked for its version.
func Tool(program, s string) (record.Component, bool) {
	words := strings.Fields(strings.ToLower(s[:min(len(s), 200)]))
	i := slices.IndexFunc(words, version.Dotted)
	if i < 0 || i > 2 || i > 0 && !strings.HasPrefix(words[0], program) && words[0] != "version:" {
		return record.Component{}, false
	}
	return record.Component{Kind: record.ArtifactTool, Name: program, Version: strings.TrimRight(words[i], ",")}, true
}

var helmStates = ascii.NewSet("deployed failed pending-install pending-upgrade pending-rollback uninstalling uninstalled unknown")

// helmRow reads a row of helm ls: NAME NAMESPACE REVISION UPDATED STATUS CHART APP-VERSION.
func helmRow(s string) ([]record.Component, bool) {
	const longest = 500
	if !ascii.ContainsAny(s, "deployed", "failed", "pending-", "uninstall", "unknown") {
		return nil, false
	}
	cells := strings.Fields(s[:min(len(s), longest)])
	i := slices.IndexFunc(cells, func(cell string) bool { return helmStates[cell] })
	if i < 1 || i+1 == len(cells) || len(cells) > i+3 || i > 2 && !ascii.Digit.All(cells[2]) || ascii.Digit.All(cells[0]) {
		return nil, false
	}
	chart := record.Component{Kind: record.ArtifactChart, Release: cells[0], Status: cells[i]}
	if chart.Name, chart.Version = version.SplitName(cells[i+1]); chart.Name == "" || chart.Version == "" {
		return nil, false
	}
	if i > 1 {
		chart.Release = cells[1] + "/" + cells[0]
	}
	if i+2 == len(cells) {
		return []record.Component{chart}, true
	}
	return []record.Component{chart, {Kind: record.ArtifactApp, Name: chart.Name, Version: cells[i+2], Release: chart.Release}}, true
}
