package kubetest

import (
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pgregory.net/rapid"

	"github.com/rvparse/rvparse/internal/kube"
)

// Seed makes a test binary's property tests the same each run, unless its
// command line says otherwise. Call it from TestMain.
func Seed() {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.nofailfile", "true")
}

// A Cluster is a sound cluster, as the rows that kubectl would print for it.
type Cluster struct {
	Version string
	// Nodes and Pods start with their headers.
	Nodes, Pods [][]string
	apps        []string // the workload of each pod
}

// Age draws a cell of the AGE column, past the grace.
func Age(t *rapid.T) string { return kube.FormatAge(rapid.IntRange(180, 50_000_000).Draw(t, "age")) }

func suffix(t *rapid.T, least, most int) string {
	return rapid.StringOfN(rapid.RuneFrom([]rune(alphabet)), least, most, -1).Draw(t, "suffix")
}

// NewCluster draws a cluster.
func NewCluster(t *rapid.T) Cluster {
	c := Cluster{Version: fmt.Sprintf("v1.%d.%d", rapid.IntRange(24, 36).Draw(t, "minor"), rapid.IntRange(0, 15).Draw(t, "patch"))}
	c.apps = rapid.SliceOfN(rapid.SampledFrom(strings.Fields("etcd helm-install-rke2-canal rke2-canal rke2-coredns web error")), 1, 8).Draw(t, "apps")
	c.Nodes = make([][]string, 1+rapid.IntRange(1, 3).Draw(t, "nodes"))
	return c.Again(t)
}

// Again draws the same cluster as another install would show it: with other
// hosts, suffixes and ages, and in another order.
func (c Cluster) Again(t *rapid.T) Cluster {
	subnet := rapid.IntRange(0, 255).Draw(t, "subnet")
	host := func(i int) string { return fmt.Sprintf("ip-10-%d-0-%d.ec2.internal", subnet, i) }
	nodes := len(c.Nodes) - 1
	c.Nodes, c.Pods = [][]string{{"NAME", "STATUS", "ROLES", "AGE", "VERSION"}}, nil
	for i := range nodes {
		c.Nodes = append(c.Nodes, []string{host(i), kube.Ready, []string{"control-plane,etcd,master", "<none>"}[min(i, 1)], Age(t), c.Version + "+rke2r1"})
	}
	for i, app := range c.apps {
		// The digit keeps two pods from drawing one name.
		random := suffix(t, 4, 4) + strconv.Itoa(2+i)
		row := []string{"kube-system", app + "-" + suffix(t, 6, 10) + "-" + random, "1/1", kube.Running, "0", Age(t)}
		switch app {
		case "etcd":
			row[1], row[4] = app+"-"+host(i), "1 ("+Age(t)+" ago)"
		case "helm-install-rke2-canal":
			row[1], row[2], row[3] = app+"-"+random, "0/1", kube.Completed
		case "rke2-canal":
			row[1], row[2] = app+"-"+random, "2/2"
		}
		c.Pods = append(c.Pods, row)
	}
	c.Pods = slices.Insert(rapid.Permutation(c.Pods).Draw(t, "order"), 0, PodHeader)
	return c
}

// Comment returns a validation of c that passes.
func (c Cluster) Comment() string {
	return fmt.Sprintf("### Validated on %s+rke2r1\n```\n$ rke2 -v\nrke2 version %[1]s+rke2r1 (0a1b2c3d4e5f)\n$ kubectl get nodes\n%s$ kubectl get pods -A\n%s```\n",
		c.Version, Table(c.Nodes), Table(c.Pods))
}
