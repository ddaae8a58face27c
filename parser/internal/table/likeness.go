package table

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/internal/line"
)

var nameChars = ascii.NewClass("a-z0-9./_-")

// A sight is the view from one word of a line, for the signs of a row.
type sight struct {
	before            []string
	cell, next, third string
	gaps              bool
}

// rowSigns are runs of cells that a sentence does not have.
var rowSigns = []func(s sight) bool{
	func(s sight) bool { // a pod: 1/1 Running 0
		return isRatio(s.cell) && ascii.Alpha.Starts(s.next) &&
			(ascii.Digit.All(s.third) && (s.gaps || kube.PodStatus(s.next) || named(s.before)) || kube.PodStatus(s.next) && (s.gaps || s.third == "" && named(s.before)))
	},
	func(s sight) bool { // a node: Ready <none> 5m
		return kube.NodeStatus(s.cell) && (isAge(s.third) || (isAge(s.next) || s.gaps) && isBuild(s.third))
	},
	func(s sight) bool { // a workload or a Job: 1/1 1
		return isRatio(s.cell) && (ascii.Digit.All(s.next) || isAge(s.next)) && (s.gaps || named(s.before))
	},
	func(s sight) bool { // any status, set off from a name
		status := serviceTypes[s.cell] || claimStates[s.cell] || kube.PodStatus(s.cell) || kube.NodeStatus(s.cell)
		return s.gaps && status && named(s.before)
	},
	func(s sight) bool { return s.gaps && isAge(s.next) && named(s.before[:1]) },
	func(s sight) bool { // service/web ClusterIP
		return (s.gaps || ascii.Digit.All(s.cell) || serviceTypes[s.cell]) && prefixOf(s.before) != ""
	},
}

// LooksLikeRow reports whether s, which has no indentation, has cells that
// only a row of kubectl's would: it needs no header to be taken for one.
func LooksLikeRow(s string) bool {
	if !ascii.Digit.Any(s) {
		return false
	}
	words, gaps := append(firstWords(s), ""), line.HasGap(s)
	reach := 4 // a namespace, a name, and a hole in the name
	if gaps {
		reach = 8
	}
	if len(words) < 4 || strings.HasSuffix(words[0], ":") {
		return false
	}
	for i := 1; i < min(reach, len(words)-2); i++ {
		view := sight{words[:i], words[i], words[i+1], words[i+2], gaps}
		if slices.ContainsFunc(rowSigns, func(sign func(sight) bool) bool { return sign(view) }) {
			return true
		}
	}
	return false
}

// MayBeRow reports whether s, which stands in a table but has no gaps, is a
// row or a piece of one, and not a remark.
func MayBeRow(s string) bool {
	words := firstWords(s)
	switch {
	case line.IsEllipsis(s):
		return true
	case len(words) == 1:
		return !ascii.Upper.Starts(s) && ascii.Alnum.Any(s) && !strings.HasSuffix(s, ":")
	}
	return !strings.HasSuffix(words[0], ":") && (named(words[:1]) || slices.ContainsFunc(words[1:], func(cell string) bool {
		return isAge(cell) && !ascii.Upper.Starts(s) || isRatio(cell) && len(words) <= 6 || named(words[:2]) && kube.PodStatus(cell)
	}))
}

// named reports whether one of words reads as an object's name and not as English.
func named(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return nameChars.All(word) && ascii.Alnum.Starts(word) && ascii.Lower.Any(word) && !ascii.Lower.All(strings.TrimRight(word, "."))
	})
}
