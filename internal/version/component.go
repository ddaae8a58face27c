package version

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/grammar"
)

// seriesWidth is how many minors a version may trail a claim and still be of
// its series. Further apart, it is more likely numbered apart.
const seriesWidth = 5

// parts cuts a version into its numbers and words, without a name prefix, a
// "v" or separators: nginx-1.2.6-hardened3 is 1 2 6 hardened 3.
func parts(s string) []string { return splitParts(s) }

var splitParts = grammar.Memo(func(s string) []string {
	var out []string
	for _, token := range grammar.Runs(strings.ToLower(TrimName(s))) {
		if ascii.Alnum.Starts(token.Value) {
			out = append(out, token.Value)
		}
	}
	if len(out) > 1 && (out[0] == "v" || out[0] == "go") {
		return out[1:]
	}
	return out
})

// TrimName drops a name in front of a version, as in nginx-1.2.6.
func TrimName(s string) string {
	if _, rest := SplitName(s); rest != "" {
		return rest
	}
	return s
}

// SplitName cuts NAME-VERSION, or NAME_VERSION, before its first dotted
// number. With no such number, all of s is the name.
func SplitName(s string) (name, version string) {
	for i := range len(s) {
		if (i == 0 || s[i-1] == '-' || s[i-1] == '_') && Dotted(s[i:]) {
			return s[:max(i-1, 0)], s[i:]
		}
	}
	return s, ""
}

// Dotted reports whether s starts like a version: an optional v, then N.N.
func Dotted(s string) bool {
	if s != "" && s[0]|0x20 == 'v' {
		s = s[1:]
	}
	n := ascii.Digit.Span(s)
	return n > 0 && n+1 < len(s) && s[n] == '.' && ascii.Digit[s[n+1]]
}

// Matches reports whether claimed starts seen, at a part boundary. Where seen
// is a chart's, it may append a two-digit package number to the last part.
func Matches(claimed, seen string, chart bool) bool {
	want, got := parts(claimed), parts(seen)
	if len(want) == 0 || len(want) > len(got) {
		return false
	}
	for i, part := range want {
		packaged := chart && i >= 2 && ascii.Digit.All(part) && unpack(got[i]) == part
		if part != got[i] && !packaged {
			return false
		}
	}
	return true
}

// unpack drops a chart's package number from a part: 2000 is 20, 002 is 0.
func unpack(part string) string {
	if len(part) < 3 || !ascii.Digit.All(part) {
		return part
	}
	return part[:len(part)-2]
}

// Trails reports whether seen is older than claimed, yet near enough to be of
// the same series. Only such a version contradicts a claim in a cluster.
func Trails(claimed, seen string, chart bool) bool {
	want, got := slices.Clone(parts(claimed)), slices.Clone(parts(seen))
	if !SameMajor(claimed, seen) || len(want) < 2 || len(got) < 2 || number(want[1])-number(got[1]) > seriesWidth {
		return false
	}
	for i := range min(len(want), len(got)) {
		if !ascii.Digit.All(want[i]) || !ascii.Digit.All(got[i]) {
			if want[i] != got[i] {
				return false // suffixes of different sorts have no order
			}
			continue
		}
		// Where only one side has a package number, it is set aside.
		if i >= 2 && chart && len(got[i]) >= 3 && (len(want[i]) < 3 || len(got[i]) == len(want[i])+2) {
			got[i] = unpack(got[i])
		} else if i >= 2 && !chart && len(want[i]) > len(got[i]) {
			want[i] = unpack(want[i])
		}
		if order := cmp.Compare(number(got[i]), number(want[i])); order != 0 {
			return order < 0
		}
	}
	return false
}

// SameMajor reports whether a and b start with the same number.
func SameMajor(a, b string) bool {
	x, y := parts(a), parts(b)
	return len(x) > 0 && len(y) > 0 && ascii.Digit.All(x[0]) && x[0] == y[0]
}

// Pseudo reports whether s is a Go pseudo-version. It names a commit, so its
// number says nothing of the release that a message may call it.
func Pseudo(s string) bool {
	return slices.ContainsFunc(parts(s), func(part string) bool {
		return len(part) == len("20060102150405") && ascii.Digit.All(part)
	})
}

// TrimRelease drops the -rcN and +rke2rN of an RKE2 release, which its
// commits name but never pin.
func TrimRelease(s string) string {
	if b := ParseBuild(s); b.Distro == RKE2 && b.RC != "" {
		return Numbers(s)
	}
	return s
}

// Numbers returns s up to its first suffix: v1.28.6 of v1.28.6-k3s1.
func Numbers(s string) string { return strings.TrimRight(s[:numberChars.Span(s)], ".") }

var numberChars = ascii.NewClass("v0-9.")

func compareParts(a, b []string) int {
	return slices.CompareFunc(a, b, func(x, y string) int {
		if ascii.Digit.All(x) && ascii.Digit.All(y) {
			return cmp.Compare(number(x), number(y))
		}
		return strings.Compare(x, y)
	})
}
