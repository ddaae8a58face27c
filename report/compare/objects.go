package compare

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/internal/cluster"
)

// sameCluster reports whether the sides share a node, and no two nodes of one
// side share a name, as redacted ones do.
func sameCluster(before, after *side) bool {
	shared := false
	for _, s := range []*side{before, after} {
		names := map[string]bool{}
		for _, r := range s.state.Objects {
			if r.Kind != kube.Node {
				continue
			}
			if names[r.Name] {
				return false
			}
			names[r.Name] = true
			shared = shared || s == after && before.current(r.Name)
		}
	}
	return shared
}

// current reports whether a node of that name is among s's objects.
func (s *side) current(node string) bool {
	if s.nodeNames == nil {
		s.nodeNames = map[string]bool{}
		for _, r := range s.state.Objects {
			if r.Kind == kube.Node {
				s.nodeNames[r.Name] = true
			}
		}
	}
	return s.nodeNames[node]
}

// nodes gives an item for each node, or for each role where the clusters differ.
func (s *side) nodes(byName bool) inventory {
	inv := inventory{items: map[subject]*item{}, covers: s.lists}
	states := map[subject]map[string]int{}
	for _, r := range s.state.Objects {
		if r.Kind != kube.Node {
			continue
		}
		sub := subject{name: r.Name}
		if !byName {
			sub.name = role(r)
		}
		if inv.items[sub] == nil {
			inv.items[sub], states[sub] = &item{line: r.Line, kind: kube.Node, partial: !s.lists(subject{}, kube.Node)}, map[string]int{}
		}
		inv.items[sub].worsen(s.trouble(r), r.Line)
		inv.items[sub].count++
		states[sub][strings.TrimSpace(r.Status+" "+r.Version)]++
	}
	for sub, it := range inv.items {
		var parts []string
		for _, state := range slices.Sorted(maps.Keys(states[sub])) {
			if byName {
				parts = append(parts, state)
			} else {
				parts = append(parts, strconv.Itoa(states[sub][state])+" "+state)
			}
		}
		if it.text = strings.Join(parts, ", "); it.partial && !byName && len(parts) == 1 {
			it.partial = false // its version may differ, whatever its count
		}
	}
	return inv
}

// role names a node's roles. "master" is an old name for "control-plane".
func role(r *record.Resource) string {
	roles := strings.Split(strings.ReplaceAll(r.Columns.Get("ROLES"), "master", "control-plane"), ",")
	slices.Sort(roles)
	if name := strings.Join(slices.Compact(roles), ","); name != "<none>" && name != "" {
		return name + " nodes"
	}
	return "worker nodes"
}

// worsen takes f's level and line if it is the worst so far.
func (it *item) worsen(f check.Finding, line int) {
	if f.Level.Compare(it.level) > 0 {
		it.level, it.line = f.Level, line
	}
}

// A workload gathers the pods and the controllers of one name.
type workload struct {
	item
	ready, running, done int // pods
	replicas             string
	causes               []string
}

func (s *side) workloads() inventory {
	all := map[subject]*workload{}
	var previous *record.Resource
	var w *workload
	for _, r := range s.state.Objects {
		if previous == nil || r.Kind != kube.Pod || !cluster.SameOwner(previous, r) {
			sub, counts := workloadOf(r, s.state)
			if !counts {
				continue
			}
			if w = all[sub]; w == nil {
				w = &workload{item: item{line: r.Line, kind: r.Kind}}
				all[sub] = w
			}
		}
		previous = r
		w.add(r, s.trouble(r))
	}
	inv := inventory{items: make(map[subject]*item, len(all)), covers: s.lists}
	for sub, w := range all {
		w.text, w.count, w.partial = w.String(), w.running, w.replicas == "" && !s.lists(sub, w.kind)
		inv.items[sub] = &w.item
	}
	return inv
}

// workloadOf names r less its generated parts. counts is false for what has no
// health to compare.
func workloadOf(r *record.Resource, state cluster.State) (sub subject, counts bool) {
	sub = subject{r.Namespace, r.Name}
	switch r.Kind {
	case kube.Node:
		return sub, false
	case kube.Pod:
		sub.name = kube.Workload(r.Name, state.Nodes)
	case kube.Job:
		sub.name = kube.Owner(kube.Workload(r.Name, nil))
	case kube.ReplicaSet:
		if _, desired, _ := cluster.Replicas(r); desired == 0 {
			return sub, false
		}
		sub.name = kube.Owner(r.Name)
	case kube.Deployment, kube.DaemonSet, kube.StatefulSet:
	default:
		sub.name += " (" + r.Kind + ")"
	}
	if plan, _, found := strings.Cut(sub.name, "-on-"); found && strings.HasPrefix(plan, "apply-") {
		sub.name = plan // the upgrade controller names a Job after its node
	}
	return sub, r.Kind == kube.Pod || cluster.ShowsHealth(r)
}

func (w *workload) add(r *record.Resource, trouble check.Finding) {
	w.worsen(trouble, r.Line)
	cause := trouble.Cause
	switch ready, desired, counted := cluster.Replicas(r); {
	case counted:
		if cause = ""; r.Kind != kube.ReplicaSet || w.replicas == "" {
			w.replicas = strconv.Itoa(ready) + "/" + strconv.Itoa(desired)
		}
	case r.Kind == kube.Job:
		w.done++
	case r.Kind != kube.Pod:
		cause = cmp.Or(r.Status, "ready: "+cluster.Condition(r))
	case kube.Done(r.Status) || trouble.Level == "" && kube.PodError(r.Status): // or it was retried
		w.kind = kube.Pod
		w.done++
	default:
		if w.kind, w.running = kube.Pod, w.running+1; cluster.PodReady(r) || !cluster.ShowsHealth(r) {
			w.ready++
		}
		if trouble.Rule == "restarts" {
			cause = "restarting"
		}
	}
	const mostCauses = 8
	if cause != "" && cause != kube.Running && len(w.causes) < mostCauses && !slices.Contains(w.causes, cause) {
		w.causes = append(w.causes, cause)
	}
}

func (w *workload) String() string {
	slices.Sort(w.causes)
	parts := w.causes
	switch {
	case w.replicas != "":
		parts = slices.Insert(parts, 0, w.replicas+" ready")
	case w.running > 0:
		parts = slices.Insert(parts, 0, strconv.Itoa(w.ready)+"/"+strconv.Itoa(w.running)+" ready")
	case len(parts) == 0:
		return kube.Completed
	}
	return strings.Join(parts, ", ")
}

// adoptNamespaces gives a workload that was listed with no namespace that of
// its only namesake on the other side.
func adoptNamespaces(a, b inventory) {
	for _, pair := range [][2]inventory{{a, b}, {b, a}} {
		var namesakes map[string][]string
		for sub, it := range pair[0].items {
			if sub.namespace != "" || pair[1].items[sub] != nil {
				continue
			}
			if namesakes == nil {
				namesakes = map[string][]string{}
				for other := range pair[1].items {
					namesakes[other.name] = append(namesakes[other.name], other.namespace)
				}
			}
			if found := namesakes[sub.name]; len(found) == 1 {
				delete(pair[0].items, sub)
				if sub.namespace = found[0]; pair[0].items[sub] == nil || it.sick() {
					pair[0].items[sub] = it
				}
			}
		}
	}
}
