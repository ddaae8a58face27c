package table

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/internal/line"
)

// A shape is what the cells of a column look like. It lets a row be read when
// its padding is gone or misleads.
type shape struct {
	fits func(cell string) bool // nil for any text
	// need says how sure the column is to have a cell.
	need need
	// spaced is set where a cell may hold spaces.
	spaced bool
	// loose is set where fits is a hint, and other cells occur.
	loose bool
}

type need uint8

const (
	usual    need = iota // kubectl prints it, but a hand may delete it
	optional             // kubectl may leave it empty
	required             // without it the row is unread
)

var (
	anyText  = shape{need: optional, spaced: true}
	text     = shape{spaced: true}
	oneWord  = shape{}
	maybe    = shape{need: optional}
	name     = shape{need: required, fits: func(cell string) bool { return !line.HasGap(cell) }}
	age      = shape{fits: isAge}
	count    = shape{fits: ascii.Digit.All, need: required}
	ratio    = shape{fits: isRatio, need: required}
	state    = shape{fits: func(cell string) bool { return ascii.Upper.Starts(cell) && ascii.Alpha.All(cell) }, need: required}
	address  = shape{fits: isAddress, loose: true}
	capacity = shape{fits: ascii.Digit.Starts, need: optional}
	modes    = shape{fits: func(cell string) bool { return strings.HasPrefix(cell, "R") }, need: optional}
)

// shapes gives the columns of built-in kinds, as "HEADER" or, where kinds
// differ, as "Kind/HEADER". A column that is not here is text.
var shapes = map[string]shape{
	"AGE": age, "DESIRED": count, "CURRENT": count, "UP-TO-DATE": count, "TYPE": oneWord,
	"CONTAINERS": oneWord, "IMAGES": oneWord, "ADDRESS": maybe, "CLASS": oneWord,
	"CAPACITY": capacity, "ACCESS MODES": modes, "VOLUME": maybe, "STORAGECLASS": maybe, "CLAIM": maybe,
	"VOLUMEATTRIBUTESCLASS": oneWord, "VOLUMEMODE": oneWord, "RECLAIM POLICY": state,
	"HOLDER": maybe, "SUBOBJECT": maybe, "MESSAGE": anyText, "REQUEST": anyText, "LIMIT": anyText,

	"Pod/READY":           {fits: isRatio},
	"Pod/STATUS":          {fits: isPodStatus, need: required, spaced: true},
	"Pod/RESTARTS":        {fits: isRestarts, spaced: true},
	"Pod/IP":              address,
	"Pod/NODE":            {fits: func(cell string) bool { return !isAddress(cell) || cell == none }, loose: true},
	"Pod/NOMINATED NODE":  {fits: func(cell string) bool { return cell == none }, loose: true},
	"Pod/READINESS GATES": {fits: func(cell string) bool { return cell == none || isRatio(cell) }},

	"Node/STATUS":            {fits: kube.NodeStatus, need: required},
	"Node/ROLES":             {fits: func(cell string) bool { return !isAge(cell) && !version.Dotted(cell) }},
	"Node/VERSION":           {fits: isBuild},
	"Node/INTERNAL-IP":       address,
	"Node/EXTERNAL-IP":       address,
	"Node/OS-IMAGE":          {fits: isOS, spaced: true},
	"Node/KERNEL-VERSION":    {fits: isKernel, spaced: true},
	"Node/CONTAINER-RUNTIME": {fits: func(cell string) bool { return cell == unknown || strings.Contains(cell, "://") }},

	"Deployment/READY": ratio, "Deployment/AVAILABLE": count, "StatefulSet/READY": ratio,
	"DaemonSet/READY": count, "DaemonSet/AVAILABLE": count, "ReplicaSet/READY": count, "ReplicationController/READY": count,
	"Job/STATUS": state, "Job/COMPLETIONS": {fits: isRatio, need: required, spaced: true},
	"Job/DURATION": {fits: isAge, need: optional},

	"Service/TYPE":       {fits: serviceTypes.has, need: required},
	"Service/CLUSTER-IP": address, "Service/EXTERNAL-IP": oneWord, "Service/PORT(S)": oneWord,
	"PersistentVolumeClaim/STATUS": {fits: claimStates.has, need: required},
	"PersistentVolume/STATUS":      state, "PersistentVolume/REASON": maybe,
	"Endpoints/ENDPOINTS": anyText, "Namespace/STATUS": state,
	"Event/LAST SEEN": {fits: isAge, loose: true, spaced: true}, "Event/REASON": oneWord, "Event/OBJECT": oneWord,
}

type words ascii.Set

func (w words) has(cell string) bool { return w[cell] }

var (
	serviceTypes = words(ascii.NewSet("ClusterIP NodePort LoadBalancer ExternalName"))
	claimStates  = words(ascii.NewSet("Bound Pending Lost Terminating"))
)

const (
	none    = "<none>"
	unknown = "<unknown>"
)

func isAge(cell string) bool {
	_, ok := kube.Age(cell)
	return ok
}

func isRatio(cell string) bool {
	_, _, ok := kube.Ratio(cell)
	return ok
}

func isRestarts(cell string) bool {
	_, _, ok := kube.Restarts(cell)
	return ok
}

// isPodStatus allows any reason that a container gives, but not a usual status
// with a stray word behind it.
func isPodStatus(cell string) bool {
	first, _, several := strings.Cut(cell, " ")
	return ascii.Alpha.Starts(cell) && (!several || !kube.PodStatus(first) && !line.HasGap(cell) && !slices.ContainsFunc(strings.Fields(cell), isRatio))
}

func isBuild(cell string) bool { return !version.ParseBuild(cell).IsZero() }

func isAddress(cell string) bool {
	_, err := netip.ParseAddr(cell)
	return err == nil || cell == none || cell == "None"
}

func isOS(cell string) bool {
	return cell == unknown || ascii.Alpha.Starts(cell) && !strings.Contains(cell, "://")
}

// isKernel allows the "(amd64)" that servers add from 1.36 on.
func isKernel(cell string) bool {
	release, arch, _ := strings.Cut(cell, " ")
	return cell == unknown || strings.Count(release, ".") >= 2 && ascii.Digit.Starts(release) && (arch == "" || arch[0] == '(')
}

// isPlaceholder reports whether cell stands for a value that was redacted.
func isPlaceholder(cell string) bool {
	return ascii.HasAnyPrefix(cell, "[", "***", "xxx", "XXX", "REDACTED") && !strings.Contains(cell, " ") ||
		cell[0] == '<' && cell[len(cell)-1] == '>' && cell != none && !strings.Contains(cell, " ")
}
