// Package kubetest makes kubectl's output for tests and benchmarks.
package kubetest

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rvparse/rvparse/internal/kube"
)

// Table pads rows as kubectl does: by code points, with gaps of three spaces or more.
func Table(rows [][]string) string {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], 6, utf8.RuneCountInString(cell)+3)
		}
	}
	var out strings.Builder
	for _, row := range rows {
		for i, cell := range row[:len(row)-1] {
			out.WriteString(cell + strings.Repeat(" ", widths[i]-utf8.RuneCountInString(cell)))
		}
		out.WriteString(row[len(row)-1] + "\n")
	}
	return out.String()
}

// alphabet is the one that Kubernetes names pods from.
const alphabet = "bcdfghjklmnpqrstvwxz2456789"

func randomSuffix(rng *rand.Rand, n int) string {
	suffix := make([]byte, n)
	for i := range suffix {
		suffix[i] = alphabet[rng.IntN(len(alphabet))]
	}
	return string(suffix)
}

// PodHeader heads kubectl get pods -A.
var PodHeader = []string{"NAMESPACE", "NAME", "READY", "STATUS", "RESTARTS", "AGE"}

// Listing returns the same listing of n pods each time. One in a hundred is
// unhealthy, and three have restarted.
func Listing(n int) string {
	rng := rand.New(rand.NewPCG(1, 1)) //nolint:gosec // test data
	apps := strings.Fields("api web worker redis-cache checkout-service rke2-coredns-rke2-coredns rke2-ingress-nginx-controller")
	troubles := strings.Fields("CrashLoopBackOff Pending ImagePullBackOff Error Init:0/1 ContainerCreating")
	var rows [][]string
	for len(rows) < n {
		namespace, owner := fmt.Sprintf("team-%03d", rng.IntN(n/300+1)), apps[rng.IntN(len(apps))]+"-"+randomSuffix(rng, 10)
		for range min(1+rng.IntN(8), n-len(rows)) {
			age := int(math.Pow(10, 1+6.4*rng.Float64()))
			row := []string{namespace, owner + "-" + randomSuffix(rng, 5), "1/1", kube.Running, "0", kube.FormatAge(age)}
			switch luck := rng.IntN(100); {
			case luck == 0:
				row[2], row[3] = "0/1", troubles[rng.IntN(len(troubles))]
			case luck <= 3:
				row[4] = fmt.Sprintf("%d (%s ago)", 1+rng.IntN(7), kube.FormatAge(rng.IntN(age)))
			}
			rows = append(rows, row)
		}
	}
	slices.SortFunc(rows, slices.Compare)
	return Table(append([][]string{PodHeader}, rows...))
}
