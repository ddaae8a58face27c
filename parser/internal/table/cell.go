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

// How kubectl spells a missing value.
const (
	none    = "<none>"
	unknown = "<unknown>"
)

var (
	serviceTypes      = ascii.NewList("ClusterIP NodePort LoadBalancer ExternalName")
	volumeClaimPhases = ascii.NewList("Bound Pending Lost Terminating")
	notInNamespace    = ascii.NewClass("/ \t")
)

func isServiceType(cell string) bool { return serviceTypes.Has(cell) }

func isVolumeClaimPhase(cell string) bool { return volumeClaimPhases.Has(cell) }

func isNone(cell string) bool { return cell == none }

// isName allows single spaces, which redaction leaves.
func isName(cell string) bool { return !line.HasGap(cell) }

// isNamespace refuses a name with its kind in front, which stands first in a
// row whose NAMESPACE cell is empty.
func isNamespace(cell string) bool { return !notInNamespace.Any(cell) }

// isState reports whether cell is one capitalised word.
func isState(cell string) bool { return ascii.Upper.Starts(cell) && ascii.Alpha.All(cell) }

// isAccessModes allows RWO, ROX and their like.
func isAccessModes(cell string) bool { return strings.HasPrefix(cell, "R") }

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

func isReadinessGates(cell string) bool { return cell == none || isRatio(cell) }

// isPodStatus allows any reason that a container gives, but not a usual status
// with a stray word behind it.
func isPodStatus(cell string) bool {
	if !ascii.Alpha.Starts(cell) {
		return false
	}
	first, _, several := strings.Cut(cell, " ")
	if !several {
		return true
	}
	return !kube.PodStatus(first) && !line.HasGap(cell) && !slices.ContainsFunc(strings.Fields(cell), isRatio)
}

func isAddress(cell string) bool {
	if !ascii.Hex.Starts(cell) && !strings.HasPrefix(cell, ":") { // spares most names an error, which is allocated
		return cell == none || cell == "None"
	}
	_, err := netip.ParseAddr(cell)
	return err == nil
}

func isNodeName(cell string) bool { return cell == none || !isAddress(cell) }

// isRoles refuses the cells that follow ROLES, so that a row without it does not shift.
func isRoles(cell string) bool { return !isAge(cell) && !version.Dotted(cell) }

func isBuild(cell string) bool { return !version.ParseBuild(cell).IsZero() }

func isRuntime(cell string) bool { return cell == unknown || strings.Contains(cell, "://") }

func isOS(cell string) bool {
	if cell == unknown {
		return true
	}
	return ascii.Alpha.Starts(cell) && !isRuntime(cell)
}

// isKernel allows the "(amd64)" that servers add from 1.36 on.
func isKernel(cell string) bool {
	if cell == unknown {
		return true
	}
	release, arch, _ := strings.Cut(cell, " ")
	isRelease := ascii.Digit.Starts(release) && strings.Count(release, ".") >= 2
	isArch := arch == "" || strings.HasPrefix(arch, "(")
	return isRelease && isArch
}

// isPlaceholder reports whether cell stands for a value that was redacted.
func isPlaceholder(cell string) bool {
	if cell == none || strings.Contains(cell, " ") {
		return false
	}
	inAngleBrackets := strings.HasPrefix(cell, "<") && strings.HasSuffix(cell, ">")
	return inAngleBrackets || ascii.HasAnyPrefix(cell, "[", "***", "xxx", "XXX", "REDACTED")
}

var conditionStatuses = ascii.NewList("True False Unknown")

func isConditionStatus(cell string) bool { return conditionStatuses.Has(cell) }

// isStateWord reports whether cell is one of the states that the table of health knows.
func isStateWord(cell string) bool { return kube.CellHealth("STATUS", cell) != kube.NoHealth }

// isImage reports whether cell names an image by its tag or its digest, as nearly all do.
func isImage(cell string) bool { return strings.Contains(cell, ":") }

// isContainers refuses the cell in front, so that a row cut short does not shift.
func isContainers(cell string) bool { return !isAge(cell) && !line.HasGap(cell) }

func isSelector(cell string) bool { return !isImage(cell) }
