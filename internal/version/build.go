// Package version is the only place that compares versions: the builds of
// RKE2 and K3s, commit hashes, and the versions of components.
package version

import (
	"strconv"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/grammar"
)

// The distributions.
const (
	RKE2 = "rke2"
	K3s  = "k3s"
)

// A Build is a version of RKE2, K3s or Kubernetes, such as v1.28.6-rc2+rke2r1.
// The zero Build is none.
type Build struct {
	Major, Minor, Patch int

	RC       string // "rc2", "alpha1"
	Distro   string // RKE2, K3s, or "" where no suffix says
	Revision string // the N of +rke2rN or +k3sN
	Hash     string // the commit in +dev.HASH or +k3s-HASH
	Misspelt string // a suffix that is nearly a distribution's, such as "rker1"
}

// buildSyntax is MAJOR.MINOR.PATCH and any number of suffixes.
type buildSyntax struct {
	Major  string   `parser:"'v'? @Int '.'"`
	Minor  string   `parser:"@Int '.'"`
	Patch  string   `parser:"@Int"`
	Suffix []suffix `parser:"@@*"`
}

type suffix struct {
	Text string `parser:"('-' | '+' | '.')? @(Int | Word)+"`
}

var buildGrammar = grammar.New[buildSyntax](grammar.RunSymbols)

// ParseBuild reads a build. It returns the zero Build if s is none.
func ParseBuild(s string) Build {
	if s == "" { // as most fields for a version are
		return Build{}
	}
	return parseBuild(s)
}

var parseBuild = grammar.Memo(func(s string) Build {
	syntax, ok := buildGrammar.Parse(grammar.Runs(strings.ToLower(s)))
	if !ok || strings.Contains(s, " ") {
		return Build{}
	}
	b := Build{Major: number(syntax.Major), Minor: number(syntax.Minor), Patch: number(syntax.Patch)}
	previous := ""
	for _, part := range syntax.Suffix {
		b.addSuffix(previous, part.Text)
		previous = part.Text
	}
	return b
})

var (
	candidateLabels = ascii.NewList("rc alpha beta")
	// hashLeads are the suffixes that a commit's hash follows.
	hashLeads = ascii.NewList("dev k3s rke2")
)

// addSuffix records what part, which follows the suffix previous, says of b.
func (b *Build) addSuffix(previous, part string) {
	label := strings.TrimRight(part, "0123456789")
	digits := part[len(label):]
	numeric := label == ""
	switch {
	case candidateLabels.Has(label):
		b.RC = part
	case numeric && candidateLabels.Has(previous): // -rc.2
		b.RC += part
	case part == "dev" || part == RKE2:
		b.Distro = RKE2
	case label == "rke2r":
		b.Distro = RKE2
		b.Revision = digits
	case label == K3s:
		b.Distro = K3s
		b.Revision = digits
	case numeric && previous == K3s && len(digits) <= longestRevision: // -k3s.1
		b.Revision = digits
	case hashLeads.Has(previous) && ascii.Hex.All(part):
		b.Hash = part
	case b.Distro == "" && resemblesDistro(part):
		b.Misspelt = part
	}
}

// longestRevision is in digits. More of them after "k3s" are a hash.
const longestRevision = 2

// resemblesDistro reports whether suffix may be a mistyped rke2rN or k3sN.
func resemblesDistro(suffix string) bool {
	return len(suffix) <= len("rke2rr10") && ascii.HasAnyPrefix(suffix, "rk", "re", "k3", "ks")
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // on overflow this is the largest int, which still orders
	return n
}

// IsZero reports whether b is no build.
func (b Build) IsZero() bool { return b == Build{} }

// ReleaseLine returns the release line, such as "1.28", or "" for no build.
func (b Build) ReleaseLine() string {
	if b.IsZero() {
		return ""
	}
	return strconv.Itoa(b.Major) + "." + strconv.Itoa(b.Minor)
}

// Base returns b without its suffixes: the Kubernetes release.
func (b Build) Base() Build { return Build{Major: b.Major, Minor: b.Minor, Patch: b.Patch} }

// Bare reports whether b states nothing past its patch number.
func (b Build) Bare() bool { return b == b.Base() }

// platformWords follow a distribution's name in the files of its releases.
var platformWords = ascii.NewList("linux windows amd64 x86 64 arm arm64 armhf aarch64 s390x riscv64 exe")

// DistroOfFile returns the distribution whose binary has that file name, as it
// is installed (rke2) or downloaded (rke2-windows-amd64.exe, k3s-arm64), or "".
func DistroOfFile(file string) string {
	for _, distro := range []string{RKE2, K3s} {
		rest, ok := strings.CutPrefix(file, distro)
		if ok && isPlatformSuffix(rest) {
			return distro
		}
	}
	return ""
}

func isPlatformSuffix(s string) bool {
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return strings.ContainsRune("-_.", r) }) {
		if !platformWords.Has(word) {
			return false
		}
	}
	return true
}
