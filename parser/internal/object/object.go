// Package object reads the output of -o yaml, -o json and describe, and gives
// each object the cells that its row in a table would have. Lists are decoded
// item by item, so memory follows the largest item.
package object

import (
	"time"

	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/record"
)

// An Item is one object of a document, or a part that could not be read.
type Item struct {
	Lines []line.Line
	Class Class
	// Resource has the kind and name of any class of item, as far as they show.
	Resource record.Resource
	// Dated is set where Resource has an age that was counted to the clock.
	Dated bool
	// ServerVersion is set for the output of kubectl version.
	ServerVersion string
}

// A Class says what an Item is.
type Class int

// The classes.
const (
	Fragment Class = iota // no whole object: its lines may still be read singly
	Live                  // printed by a cluster
	Manifest              // given as input
	Broken                // printed by a cluster, but cut off or mangled
	Version               // the output of kubectl version
)

// object holds the fields that kubectl's tables are made from.
type object struct {
	Kind     string   `json:"kind" yaml:"kind"`
	Metadata metadata `json:"metadata" yaml:"metadata"`
	Spec     spec     `json:"spec" yaml:"spec"`
	Status   status   `json:"status" yaml:"status"`

	APIVersion    string `json:"apiVersion" yaml:"apiVersion"`
	ServerVersion struct {
		GitVersion string `json:"gitVersion" yaml:"gitVersion"`
	} `json:"serverVersion" yaml:"serverVersion"`

	hasStatus bool
}

type metadata struct {
	Name      string `json:"name" yaml:"name"`
	Namespace string `json:"namespace" yaml:"namespace"`
	Created   string `json:"creationTimestamp" yaml:"creationTimestamp"`
	Deleted   string `json:"deletionTimestamp" yaml:"deletionTimestamp"`
	// Generation is set on pods from Kubernetes 1.33 on.
	Generation int               `json:"generation" yaml:"generation"`
	Labels     map[string]string `json:"labels" yaml:"labels"`
}

type spec struct {
	Containers     []container `json:"containers" yaml:"containers"`
	InitContainers []container `json:"initContainers" yaml:"initContainers"`
	ReadinessGates []gate      `json:"readinessGates" yaml:"readinessGates"`
	Unschedulable  bool        `json:"unschedulable" yaml:"unschedulable"`
	Replicas       *int        `json:"replicas" yaml:"replicas"`
	Completions    *int        `json:"completions" yaml:"completions"`
	Suspend        bool        `json:"suspend" yaml:"suspend"`
}

type container struct {
	Name          string `json:"name" yaml:"name"`
	RestartPolicy string `json:"restartPolicy" yaml:"restartPolicy"`
}

type gate struct {
	Type string `json:"conditionType" yaml:"conditionType"`
}

type status struct {
	Phase          string            `json:"phase" yaml:"phase"`
	Reason         string            `json:"reason" yaml:"reason"`
	Conditions     []condition       `json:"conditions" yaml:"conditions"`
	Containers     []containerStatus `json:"containerStatuses" yaml:"containerStatuses"`
	InitContainers []containerStatus `json:"initContainerStatuses" yaml:"initContainerStatuses"`
	ReadyReplicas  int               `json:"readyReplicas" yaml:"readyReplicas"`
	Desired        int               `json:"desiredNumberScheduled" yaml:"desiredNumberScheduled"`
	NumberReady    int               `json:"numberReady" yaml:"numberReady"`
	Succeeded      int               `json:"succeeded" yaml:"succeeded"`
	NodeInfo       nodeInfo          `json:"nodeInfo" yaml:"nodeInfo"`
}

type nodeInfo struct {
	KubeletVersion string `json:"kubeletVersion" yaml:"kubeletVersion"`
	OSImage        string `json:"osImage" yaml:"osImage"`
}

type condition struct {
	Type   string `json:"type" yaml:"type"`
	Status string `json:"status" yaml:"status"`
	Reason string `json:"reason" yaml:"reason"`
}

type containerStatus struct {
	Name      string         `json:"name" yaml:"name"`
	Ready     bool           `json:"ready" yaml:"ready"`
	Started   bool           `json:"started" yaml:"started"`
	Restarts  int            `json:"restartCount" yaml:"restartCount"`
	State     containerState `json:"state" yaml:"state"`
	LastState containerState `json:"lastState" yaml:"lastState"`
}

type containerState struct {
	Running    *stateDetail `json:"running" yaml:"running"`
	Waiting    *stateDetail `json:"waiting" yaml:"waiting"`
	Terminated *stateDetail `json:"terminated" yaml:"terminated"`
}

type stateDetail struct {
	Reason   string `json:"reason" yaml:"reason"`
	ExitCode int    `json:"exitCode" yaml:"exitCode"`
	Signal   int    `json:"signal" yaml:"signal"`
	Finished string `json:"finishedAt" yaml:"finishedAt"`
}

// condition returns the condition of that type, or the zero condition.
func (s *status) condition(name string) condition {
	for _, c := range s.Conditions {
		if c.Type == name {
			return c
		}
	}
	return condition{}
}

func (s *status) holds(name string) bool { return s.condition(name).Status == "True" }

// item classes a decoded object.
func (o *object) item(lines []line.Line, now time.Time) Item {
	item := Item{Lines: lines, ServerVersion: o.ServerVersion.GitVersion}
	switch {
	case item.ServerVersion != "":
		item.Class = Version
	case o.Kind == "" || o.Metadata.Name == "":
		item.Class = Fragment
	case o.Metadata.Created == "" && !o.hasStatus:
		item.Class, item.Resource = Manifest, record.Resource{Kind: o.Kind, Name: o.Metadata.Name}
	default:
		item.Class, item.Resource = Live, o.row(now)
		item.Resource.Line, item.Resource.EndLine = lines[0].No, lines[len(lines)-1].No
		item.Dated = item.Resource.AgeSeconds != nil || item.Resource.RestartSeconds != nil
	}
	return item
}
