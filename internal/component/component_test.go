package component

import "testing"

func TestMatch(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		claimed, seen string
		want          Likeness
	}{
		{"CoreDNS", "rancher/mirrored-coredns-coredns", Equal},
		{"Harvester CSI driver", "harvester-csi-driver", Equal},
		{"nginx ingress", "rke2-ingress-nginx", Equal},
		{"k8s", "hyperkube-amd64", Equal},
		{"Go", "hardened-build-base", Equal},
		{"etcd", "go.etcd.io/etcd/v3", Equal},
		{"etcd", "DefaultEtcdImage", Equal},
		{"cni-plugins", "github.com/containernetworking/plugins", Equal},
		{"Calico", "mirrored-calico-node", Related},
		{"canal", "hardened-flannel", Related},
		{"contianerd", "containerd", Misspelt},
		{"cni-geine", "genie", Misspelt},
		{"runs", "runc", Unlike},
		{"flannel", "flannel_cni_version", Unlike},
		{"helm-controller", "klipper-helm", Unlike},
		{"Go", "golang.org/x/net", Unlike},
		{"kubernetes", "kubernetes_coredns_image", Unlike},
	} {
		if got := Match(Parse(c.claimed), Parse(c.seen)); got != c.want {
			t.Errorf("%s against %s is %d, want %d", c.seen, c.claimed, got, c.want)
		}
	}
}

func TestNoAliasIsClaimedTwice(t *testing.T) {
	t.Parallel()
	for _, k := range catalogue {
		for _, name := range append([]string{k.name}, k.aliases...) {
			if !Parse(name).Is(k.name) {
				t.Errorf("%s is not read as %s", name, k.name)
			}
		}
	}
}
