package object

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/rvparse/rvparse/internal/kube"
)

// A podTally follows kubectl's walk over a pod's containers.
type podTally struct {
	status       string
	ready, total int
	restarts     restartTally
	sidecars     restartTally // plain init containers' restarts vanish once the pod is initialised
}

type restartTally struct {
	count int
	last  string // RFC 3339 in UTC, so it orders as text
}

func (t *restartTally) add(c *containerStatus) {
	t.count += c.Restarts
	if end := c.LastState.Terminated; end != nil {
		t.last = max(t.last, end.Finished)
	}
}

func printPod(o *object, r *row) {
	t := podTally{status: cmp.Or(o.Status.Reason, o.Status.Phase), total: max(len(o.Spec.Containers), len(o.Status.Containers))}
	if scheduled := o.Status.condition("PodScheduled"); scheduled.Reason == "SchedulingGated" {
		t.status = scheduled.Reason
	}
	if initialising := t.walkInit(o); !initialising || o.Status.holds("Initialized") {
		t.walkContainers(o)
	}
	// Older servers call a finished pod Terminating too. Only newer ones give a
	// pod a generation, which is all that tells them apart here.
	switch finished := (o.Status.Phase == kube.Succeeded || o.Status.Phase == kube.Failed) && o.Metadata.Generation > 0; {
	case o.Metadata.Deleted != "" && o.Status.Reason == "NodeLost":
		t.status = "Unknown"
	case o.Metadata.Deleted != "" && !finished:
		t.status = kube.Terminating
	}
	if t.status == "" {
		return // the status was cut off before its phase
	}
	if t.total > 0 {
		r.Ready = r.set("READY", fmt.Sprintf("%d/%d", t.ready, t.total))
	}
	r.Status, r.Restarts = r.set("STATUS", t.status), &t.restarts.count
	restarts := strconv.Itoa(t.restarts.count)
	if since := r.since(t.restarts.last); since != nil && t.restarts.count > 0 {
		r.RestartSeconds, restarts = since, restarts+" ("+kube.FormatAge(*since)+" ago)"
	}
	r.set("RESTARTS", restarts)
	if gates := o.Spec.ReadinessGates; len(gates) > 0 {
		met := slices.DeleteFunc(slices.Clone(gates), func(g gate) bool { return !o.Status.holds(g.Type) })
		r.set("READINESS GATES", fmt.Sprintf("%d/%d", len(met), len(gates)))
	}
}

// walkInit reports whether an init container is holding the pod up.
func (t *podTally) walkInit(o *object) bool {
	sidecar := map[string]bool{}
	for _, c := range o.Spec.InitContainers {
		if c.RestartPolicy == "Always" {
			sidecar[c.Name] = true
			t.total++
		}
	}
	for i := range o.Status.InitContainers {
		c := &o.Status.InitContainers[i]
		if t.restarts.add(c); sidecar[c.Name] {
			t.sidecars.add(c)
		}
		switch end, wait := c.State.Terminated, c.State.Waiting; {
		case end != nil && end.ExitCode == 0:
			continue
		case sidecar[c.Name] && c.Started:
			if c.Ready {
				t.ready++
			}
			continue
		case end != nil:
			t.status = "Init:" + end.cause()
		case wait != nil && wait.Reason != "" && wait.Reason != "PodInitializing":
			t.status = "Init:" + wait.Reason
		default:
			t.status = fmt.Sprintf("Init:%d/%d", i, len(o.Spec.InitContainers))
		}
		return true
	}
	return false
}

// walkContainers goes backwards, so the first container with a reason wins.
func (t *podTally) walkContainers(o *object) {
	t.restarts = t.sidecars
	running := false
	for i := len(o.Status.Containers) - 1; i >= 0; i-- {
		c := &o.Status.Containers[i]
		t.restarts.add(c)
		switch {
		case c.State.Waiting != nil && c.State.Waiting.Reason != "":
			t.status = c.State.Waiting.Reason
		case c.State.Terminated != nil:
			t.status = c.State.Terminated.cause()
		case c.Ready && c.State.Running != nil:
			running = true
			t.ready++
		}
	}
	if t.status == kube.Completed && running {
		if t.status = kube.NotReady; o.Status.holds("Ready") {
			t.status = kube.Running
		}
	}
}

func (end *stateDetail) cause() string {
	switch {
	case end.Reason != "":
		return end.Reason
	case end.Signal != 0:
		return "Signal:" + strconv.Itoa(end.Signal)
	}
	return "ExitCode:" + strconv.Itoa(end.ExitCode)
}
