package kube

import (
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
)

// staticPods are named after the node that they run on.
var staticPods = []string{
	"cloud-controller-manager", "etcd", "kube-apiserver", "kube-controller-manager", "kube-proxy", "kube-scheduler",
	"kube-vip",
}

var (
	// Kubernetes draws suffixes from consonants and digits, so that they spell nothing.
	unspeakable = ascii.NewClass("0-9b-df-hj-np-tv-xz")
	nameChars   = ascii.NewClass("a-z0-9./:-")
	hashChars   = ascii.NewClass("bcdf4-9")
)

const (
	suffixLength = 5
	shortestHash = 6
	longestLabel = 63
)

// Workload returns a pod's name without its generated parts: the random
// suffix, a ReplicaSet's hash, a CronJob's number, a static pod's node. nodes
// holds the names of the nodes known, and may be nil.
func Workload(pod string, nodes ascii.Set) string {
	owner, generated := cutSuffix(pod)
	if base := Owner(owner); generated && base != owner {
		return base
	}
	for i := 1; i < len(pod) && len(nodes) > 0; i++ {
		if pod[i] == '-' && nodes[pod[i+1:]] {
			return pod[:i]
		}
	}
	if generated {
		return owner
	}
	if static := staticPod(pod); static != "" {
		return static
	}
	return pod
}

// Owner returns a ReplicaSet's or a Job's name without its hash or number.
func Owner(name string) string {
	if i := strings.LastIndexByte(name, '-'); i > 0 && isHash(name[i+1:]) {
		return name[:i]
	}
	return name
}

// Generated reports whether a pod's name ends in a random suffix, so that no
// other cluster has a pod of that name.
func Generated(pod string) bool {
	owner, generated := cutSuffix(pod)
	sure := ascii.Digit.Any(pod[len(owner):]) || Owner(owner) != owner // "https" has no vowel either
	return generated && sure && !strings.HasSuffix(pod, "xxx") && staticPod(pod) == ""
}

// Twins reports whether two pods' names differ only in their random suffixes.
func Twins(a, b string) bool {
	i := len(a) - suffixLength
	return i > 1 && len(a) == len(b) && a[i-1] == '-' && a[:i] == b[:i] && unspeakable.All(a[i:]) && unspeakable.All(b[i:])
}

// Identifies reports whether name can stand for one object only. Names that
// were redacted by hand, or may have been, are often alike for several.
func Identifies(name string) bool {
	return nameChars.All(name) && staticPod(name) == "" && !strings.HasSuffix(name, "-") &&
		!ascii.ContainsAny(name, "xxx", "redacted", "-.", "--", "..")
}

func staticPod(pod string) string {
	for _, name := range staticPods {
		if len(pod) > len(name) && pod[len(name)] == '-' && strings.HasPrefix(pod, name) {
			return name
		}
	}
	return ""
}

func cutSuffix(pod string) (owner string, ok bool) {
	i := len(pod) - suffixLength
	if i < 2 {
		return pod, false
	}
	suffix := pod[i:]
	if pod[i-1] != '-' {
		// A long name is cut to fit, and the suffix then follows with no dash.
		if len(pod) == longestLabel && unspeakable.All(suffix) {
			return pod[:i], true
		}
		return pod, false
	}
	owner = pod[:i-1]
	// "node1" is a word and a number; "a7x2k" is not.
	jumbled := ascii.Alpha.Any(suffix[ascii.Alpha.Span(suffix):])
	if unspeakable.All(suffix) || ascii.Alnum.All(suffix) && (jumbled || Owner(owner) != owner) {
		return owner, true
	}
	return pod, false
}

func isHash(s string) bool {
	if len(s) < shortestHash {
		return false
	}
	return hashChars.All(s) || ascii.Digit.Any(s) && ascii.Hex.All(s) || unspeakable.All(s) && len(s) <= 10
}
