package check

import (
	"math"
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

// findSiblings looks only at the workloads that have a pod to excuse.
func (w *ward) findSiblings() {
	for _, r := range w.state.Objects {
		if r.Kind == kube.Pod && r.Status != kube.Running && !kube.Done(r.Status) {
			if w.siblings == nil {
				w.siblings = map[workload]*siblings{}
			}
			w.siblings[w.workloadOf(r)] = &siblings{}
		}
	}
	var previous *record.Resource
	var s *siblings
	for i := 0; i < len(w.state.Objects) && w.siblings != nil; i++ {
		r := w.state.Objects[i]
		if r.Kind != kube.Pod {
			continue
		}
		if previous == nil || !cluster.SameOwner(previous, r) {
			s = w.siblings[w.workloadOf(r)]
		}
		switch previous = r; {
		case s == nil:
		case kube.Done(r.Status) && (s.completed == nil || age(r) < age(s.completed)):
			s.completed = r
		case s.ready == nil && cluster.PodReady(r):
			s.ready = r
		}
	}
}

// retryOf returns the Completed pod that did the work of the failed pod r, or nil.
func (w *ward) retryOf(r *record.Resource) *record.Resource {
	retry := w.siblings[w.workloadOf(r)].completed
	if retry == nil || strings.HasSuffix(r.Status, "BackOff") || age(retry) > age(r) {
		return nil
	}
	return retry
}

func (w *ward) readyBeside(r *record.Resource) *record.Resource {
	return w.siblings[w.workloadOf(r)].ready
}

// age is r's in seconds. An unknown age is old.
func age(r *record.Resource) int {
	if r.AgeSeconds == nil {
		return math.MaxInt
	}
	return *r.AgeSeconds
}
