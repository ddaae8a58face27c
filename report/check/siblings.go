package check

import (
	"math"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/cluster"
)

// A workload is the pods of one owner in one listing.
type workload struct {
	listing         int
	namespace, name string
}

// siblings are the pods that can excuse another of their workload.
type siblings struct {
	ready     *record.Resource
	completed *record.Resource // the youngest
}

func (w *ward) workloadOf(r *record.Resource) workload {
	return workload{r.Listing, r.Namespace, kube.Workload(r.Name, w.state.Nodes)}
}

// siblingsOf searches r's listing, in which the pods of a workload sort together
// because their names start with its.
func (w *ward) siblingsOf(r *record.Resource) siblings {
	key := w.workloadOf(r)
	s, known := w.siblings[key]
	if known {
		return s
	}
	if w.siblings == nil {
		w.siblings, w.sorted = map[workload]siblings{}, w.state.Sorted()
	}
	first := &record.Resource{Listing: key.listing, Namespace: key.namespace, Name: key.name}
	from, _ := slices.BinarySearchFunc(w.sorted, first, cluster.Compare)
	for _, pod := range w.sorted[from:] {
		if pod.Listing != key.listing || pod.Namespace != key.namespace || !strings.HasPrefix(pod.Name, key.name) {
			break
		}
		switch {
		case pod.Kind != kube.Pod || w.workloadOf(pod) != key:
		case kube.Done(pod.Status) && (s.completed == nil || age(pod) < age(s.completed)):
			s.completed = pod
		case s.ready == nil && cluster.PodReady(pod):
			s.ready = pod
		}
	}
	w.siblings[key] = s
	return s
}

// retryOf returns the Completed pod that did the work of the failed pod r, or nil.
func (w *ward) retryOf(r *record.Resource) *record.Resource {
	retry := w.siblingsOf(r).completed
	if retry == nil || strings.HasSuffix(r.Status, "BackOff") || age(retry) > age(r) {
		return nil
	}
	return retry
}

// age is r's in seconds. An unknown age is old.
func age(r *record.Resource) int {
	if r.AgeSeconds == nil {
		return math.MaxInt
	}
	return *r.AgeSeconds
}
