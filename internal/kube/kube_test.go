package kube

import (
	"testing"

	"github.com/rvparse/rvparse/internal/ascii"
)

func TestAges(t *testing.T) {
	t.Parallel()
	for cell, seconds := range map[string]int{
		"0s": 0, "119s": 119, "2m": 120, "4m7s": 247, "179m": 10740, "3h12m": 11520, "47h": 169200, "5d3h": 442800, "400d": 400 * day,
		"2y40d": 770 * day, "9y": 9 * year, "<invalid>": Unknown,
	} {
		if got, ok := Age(cell); !ok || got != seconds || FormatAge(seconds) != cell {
			t.Errorf("%s reads as %d (%t), and %d prints as %s", cell, got, ok, seconds, FormatAge(seconds))
		}
	}
	for _, cell := range []string{"", "5", "5 m", "10Gi", "<none>"} {
		if _, ok := Age(cell); ok {
			t.Errorf("%q reads as an age", cell)
		}
	}
}

func TestWorkload(t *testing.T) {
	t.Parallel()
	for pod, want := range map[string]string{
		"rke2-coredns-rke2-coredns-94745d-9qcqh": "rke2-coredns-rke2-coredns",
		"helm-install-traefik-crd-9zk6m":         "helm-install-traefik-crd",
		"svclb-traefik-7c41e9b2-d5q9t":           "svclb-traefik",
		"backup-28467200-x7k2p":                  "backup",
		"etcd-ip-10-0-0-1.ec2.internal":          "etcd",
		"etcd-operator-5d8f7c9b6-abcde":          "etcd-operator",
		"haproxy-node1":                          "haproxy",
		"ingress-nginx":                          "ingress-nginx",
		"db-0":                                   "db-0",
	} {
		if got := Workload(pod, ascii.NewSet("node1")); got != want {
			t.Errorf("%s is of %s, want %s", pod, got, want)
		}
	}
}

func TestKindOf(t *testing.T) {
	t.Parallel()
	for word, want := range map[string]string{
		"po": Pod, "deployments.apps": Deployment, "ingresses": "Ingress", "networkpolicies": "NetworkPolicy", "endpoints": "Endpoints",
		"widgets.example.test": "Widget", "nodes.longhorn.io": "Node.longhorn.io",
	} {
		if got := KindOf(word).Name; got != want {
			t.Errorf("%s is %s, want %s", word, got, want)
		}
	}
}
