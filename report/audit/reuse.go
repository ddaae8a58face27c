package audit

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/internal/cluster"
	"github.com/rvparse/rvparse/report/internal/words"
)

const reusedRule = "evidence-reused"

// A mark is the fingerprint of a piece of evidence. Sorting all of them brings
// the shared ones together, so no two validations are ever compared.
type mark struct {
	hash  uint64
	owner int32
	line  int32
	sort  markSort
	minor uint8 // for a commit, the release line that it is shown on
}

type markSort uint8

// The sorts of mark, most telling first.
const (
	commitMark markSort = iota
	podMark
	stampMark
	rowMark
)

var markSorts = [...]struct {
	sharers int // how many different builds make it reuse
	message string
}{
	commitMark: {2, "This commit stands for another release line in "},
	podMark:    {2, "This pod, with its random name, is also shown for another build in "},
	stampMark:  {2, "This line, timed to a fraction of a second, is also shown for another build in "},
	rowMark:    {3, "This row, with its age, is also shown for other builds in "},
}

func newMark(sort markSort, line int, parts ...string) mark {
	h := fnv.New64a()
	for _, part := range parts {
		_, _ = h.Write(append([]byte(part), byte(sort))) // a hash never fails
	}
	return mark{hash: h.Sum64(), line: int32(line), sort: sort} //nolint:gosec // a text has fewer lines than bytes
}

// marksOf returns the marks of v's validation phase.
func marksOf(v *record.Validation, releases []string) []mark {
	if v.Patch {
		return nil
	}
	var marks []mark
	for i := range v.Resources {
		r := &v.Resources[i]
		switch age := r.Columns.Get("AGE"); {
		case r.Phase != record.PhaseValidation:
		case r.Kind == kube.Pod && kube.Generated(r.Name):
			marks = append(marks, newMark(podMark, r.Line, r.Name))
		case age != "" && !r.Object && cluster.ShowsHealth(r): // every cluster has the same Service rows
			marks = append(marks, newMark(rowMark, r.Line, append([]string{r.Kind, r.Name}, r.Columns.Cells...)...))
		}
	}
	for _, b := range v.Binaries {
		marks = appendCommit(marks, b.Phase, b.Line, b.Commit, version.ParseBuild(b.Version))
	}
	for _, c := range v.Claims {
		if build := version.ParseBuild(c.Value); c.Kind == record.ClaimVersion {
			marks = appendCommit(marks, record.PhaseValidation, c.Line, build.Hash, build)
		} else if c.Kind == record.ClaimCommit && len(releases) == 1 {
			marks = appendCommit(marks, record.PhaseValidation, c.Line, c.Value, version.ParseBuild(releases[0]+".0"))
		}
	}
	no, spans := v.Line, v.Phases
	for l := range strings.Lines(v.Text) {
		for len(spans) > 0 && spans[0].EndLine < no {
			spans = spans[1:]
		}
		if (len(spans) == 0 || no < spans[0].Line) && hasFineStamp(l) {
			marks = append(marks, newMark(stampMark, no, strings.Fields(l)...))
		}
		no++
	}
	return marks
}

func appendCommit(marks []mark, phase record.Phase, line int, hash string, build version.Build) []mark {
	const shortest = 7
	if phase != record.PhaseValidation || len(hash) < shortest || build.IsZero() {
		return marks
	}
	m := newMark(commitMark, line, strings.ToLower(hash[:shortest]))
	m.minor = uint8(build.Minor % 256) //nolint:gosec // only told apart
	return append(marks, m)
}

// hasFineStamp reports whether l has a time such as 10:02:41.550213.
func hasFineStamp(l string) bool {
	const clock, shortest = len(":02:41"), 3
	for i := clock; i < len(l); i++ {
		if l[i] == '.' && l[i-3] == ':' && l[i-clock] == ':' && ascii.Digit.All(l[i-2:i]) {
			fraction := l[i+1 : i+1+ascii.Digit.Span(l[i+1:])]
			if len(fraction) >= shortest && strings.Trim(fraction, "0") != "" {
				return true
			}
		}
	}
	return false
}

type reuseIndex struct{ marks []mark }

func (x *reuseIndex) add(owner int, marks []mark) {
	for _, m := range marks {
		m.owner = int32(owner) //nolint:gosec // memory ends long before
		x.marks = append(x.marks, m)
	}
}

// mostOthers bounds both the names in a finding and the work on one mark.
const mostOthers = 8

// flag adds evidence-reused, once, to each result that shares a mark.
func (x *reuseIndex) flag(results []check.Result) {
	slices.SortFunc(x.marks, func(a, b mark) int {
		if a.sort != b.sort {
			return cmp.Compare(a.sort, b.sort)
		}
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		return cmp.Or(cmp.Compare(a.owner, b.owner), cmp.Compare(a.line, b.line))
	})
	flagged := make([]bool, len(results))
	differ := func(a, b mark) bool {
		if a.sort == commitMark {
			return a.minor != b.minor && a.owner != b.owner
		}
		return differentBuilds(&results[a.owner], &results[b.owner])
	}
	for rest := x.marks; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].hash == rest[0].hash && rest[n].sort == rest[0].sort {
			n++
		}
		var builds []mark // one for each different build
		for _, m := range rest[:n] {
			if n > 1 && len(builds) <= mostOthers && known(&results[m.owner]) && !slices.ContainsFunc(builds, func(b mark) bool { return !differ(m, b) }) {
				builds = append(builds, m)
			}
		}
		for i := 0; i < n && len(builds) >= markSorts[rest[0].sort].sharers; i++ {
			if m := rest[i]; !flagged[m.owner] {
				var others []string
				for _, b := range builds {
					if differ(m, b) {
						others = append(others, results[b.owner].Source)
					}
				}
				flagged[m.owner] = addReuse(&results[m.owner], m, others)
			}
		}
		rest = rest[n:]
	}
	x.marks = nil
}

func known(r *check.Result) bool { return len(r.Releases) > 0 || r.Build.Commit != "" }

// differentBuilds reports whether a and b are sure to be of different builds.
func differentBuilds(a, b *check.Result) bool {
	if a.Build.Commit != "" && b.Build.Commit != "" {
		return !version.SameCommit(a.Build.Commit, b.Build.Commit) || !shareLine(a, b)
	}
	x, y := version.ParseBuild(a.Build.Version), version.ParseBuild(b.Build.Version)
	if !x.IsZero() && !y.IsZero() && len(a.Releases) == 1 && len(b.Releases) == 1 {
		return version.Node(x, y) == version.Differs && version.Node(y, x) == version.Differs
	}
	return !shareLine(a, b)
}

func shareLine(a, b *check.Result) bool {
	unknown := func(r *check.Result) bool { return len(r.Releases) == 0 || r.Releases[0] == "master" }
	return unknown(a) || unknown(b) || slices.ContainsFunc(a.Releases, func(line string) bool { return slices.Contains(b.Releases, line) })
}

func addReuse(r *check.Result, m mark, others []string) bool {
	if len(others) == 0 {
		return false
	}
	quoted := make([]string, len(others))
	for i, source := range others {
		quoted[i] = words.Quote(source)
	}
	f := check.Finding{Rule: reusedRule, Level: check.LevelWarn, Line: int(m.line), Others: others, Message: markSorts[m.sort].message + words.List(quoted, 3) + "."}
	if i := slices.IndexFunc(r.Terms.Waivers, func(w record.Waiver) bool { return w.Covers(reusedRule, r.Source) }); i >= 0 {
		f.Level, f.Waived = check.LevelNote, r.Terms.Waivers[i].Reason
	} else if r.Verdict == check.Pass {
		r.Verdict = check.Warn
	}
	at, _ := slices.BinarySearchFunc(r.Findings, f, func(a, b check.Finding) int { return cmp.Or(b.Level.Compare(a.Level), a.Line-b.Line) })
	r.Findings = slices.Concat(r.Findings[:at], []check.Finding{f}, r.Findings[at:])
	return true
}
