package kube

import (
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
)

// The statuses that the readers derive and the rules ask for.
const (
	Running     = "Running"
	Completed   = "Completed"
	Succeeded   = "Succeeded"
	Failed      = "Failed"
	Pending     = "Pending"
	Terminating = "Terminating"
	Ready       = "Ready"
	NotReady    = "NotReady"
	Cordoned    = "SchedulingDisabled"
	Complete    = "Complete"
	Suspended   = "Suspended"
)

var (
	podErrors = ascii.NewSet("Failed Evicted OOMKilled Unknown ContainerStatusUnknown InvalidImageName")
	podStates = ascii.NewSet(`Running Completed Succeeded Pending Terminating ContainerCreating PodInitializing
		SchedulingGated NotReady NodeAffinity NodeLost NodeShutdown Shutdown Terminated DeadlineExceeded`)
)

// PodError reports whether a pod's status says that something went wrong.
func PodError(status string) bool {
	status = strings.TrimPrefix(status, "Init:")
	return podErrors[status] ||
		ascii.HasAnyPrefix(status, "Err", "OutOf", "ExitCode:", "Signal:") ||
		ascii.HasAnySuffix(status, "Error", "BackOff")
}

// PodStatus reports whether word is one of the usual statuses of a pod. The
// set is open: a container may give any reason.
func PodStatus(word string) bool {
	return ascii.Upper.Starts(word) && (podStates[word] || strings.HasPrefix(word, "Init:") || PodError(word))
}

// NodeStatus reports whether word is a node's status.
func NodeStatus(word string) bool {
	state := strings.TrimSuffix(word, ","+Cordoned)
	return state == Ready || state == NotReady || state == "Unknown"
}

// Done reports whether a pod's status says that it ran to its end.
func Done(status string) bool { return status == Completed || status == Succeeded }
