package report

import (
	"cmp"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/internal/cluster"
)

// longestExhibit is the bytes kept of one line, once evidence must be abridged.
const longestExhibit = 1000

// An abridger chooses the lines of evidence to keep, most telling first, so that
// what is kept gives the verdict of the whole. Lines are taken in units that
// belong together: a row never comes without the row that excuses it.
type abridger struct {
	page
	state    cluster.State
	exhibits []exhibit
	byNo     []int // exhibits, in the order of their numbers
	// sound holds the rows that count and have no finding; healthy counts them all.
	sound     map[*record.Resource]bool
	healthy   int
	dropped   int // rows that are not even among the exhibits
	condensed bool

	kept           []bool
	room, overhead int
}

func newAbridger(p page, budget, overhead int) *abridger {
	// A line of backticks would lengthen both fences.
	a := &abridger{page: p, state: cluster.Of(p.v), room: budget - 2*longestExhibit, overhead: overhead}
	a.exhibits, a.dropped = condense(p.v, a.candidates())
	a.kept, a.byNo = make([]bool, len(a.exhibits)), make([]int, len(a.exhibits))
	for i := range a.byNo {
		a.byNo[i] = i
	}
	slices.SortStableFunc(a.byNo, func(x, y int) int { return a.exhibits[x].no - a.exhibits[y].no })
	return a
}

// candidates returns the rows that may be kept: those that a finding names, the
// nodes, and more sound ones than could fit. A row that no longer counts is
// never kept, since the row that replaced it might not be.
func (a *abridger) candidates() (wanted []*record.Resource) {
	const shortestRow = 32
	const named, fits = 1, 2 // a finding is on the line; one that could fit names it
	most := a.room / shortestRow
	first, subjects := a.v.Line, map[string]bool{}
	lines := make([]uint8, strings.Count(a.v.Text, "\n")+1)
	flag := func(line int, as uint8) {
		if i := line - first; i >= 0 && i < len(lines) {
			lines[i] |= as
		}
	}
	for i := range a.Findings {
		f := &a.Findings[i]
		if flag(f.Line, named); i < most || isClaim(*f) {
			flag(f.Line, fits)
			for _, line := range f.Related {
				flag(line, fits)
			}
		}
	}
	a.sound = map[*record.Resource]bool{}
	for _, r := range a.state.Objects {
		flags := lines[min(max(r.Line-first, 0), len(lines)-1)]
		if r.Object && !a.condensed {
			a.condensed = true
			for i := range a.Findings {
				subjects[a.Findings[i].Subject] = true
			}
		}
		sound := flags&named == 0 || r.Object && !subjects[cluster.Subject(r)] // objects may share a line
		if sound {
			a.healthy++
		}
		if flags&fits != 0 || r.Kind == kube.Node || sound && len(a.sound) < most {
			if wanted = append(wanted, r); sound {
				a.sound[r] = true
			}
		}
	}
	for i := 0; i < len(a.v.Resources) && len(a.v.Phases) > 0; i++ {
		if r := &a.v.Resources[i]; r.Kind == kube.Node && r.Phase != record.PhaseValidation {
			wanted = append(wanted, r)
		}
	}
	slices.SortStableFunc(wanted, func(x, y *record.Resource) int { return x.Line - y.Line })
	return wanted
}

// abridge returns the lines kept, and how many healthy rows and other lines are not.
func (a *abridger) abridge() (kept []exhibit, healthy, others int) {
	a.takeFindings(func(i int, f *check.Finding) bool { return i == 0 || isClaim(*f) })
	for _, b := range a.v.Binaries {
		if b.Phase == record.PhaseValidation {
			a.take(a.at(b.Line)...)
		}
	}
	a.takeSound(1, cluster.ShowsHealth)
	a.take(a.structure()...)
	a.takeFindings(func(_ int, f *check.Finding) bool { return f.Level != check.LevelNote })
	a.takeSound(math.MaxInt, func(r *record.Resource) bool { return r.Kind == kube.Node })
	a.takeFindings(func(int, *check.Finding) bool { return true })
	a.takeRest()
	a.takeSound(math.MaxInt, func(*record.Resource) bool { return true })

	healthy = a.healthy
	for i, e := range a.exhibits {
		if a.kept[i] {
			if kept = append(kept, exhibit{no: e.no, text: clip(e.text, longestExhibit), gap: e.gap && len(kept) > 0}); a.sound[e.row] {
				healthy--
			}
		}
	}
	return kept, healthy, len(a.exhibits) + a.dropped - len(kept) - healthy
}

// takeSound keeps up to most of the sound rows that are wanted, while they fit.
func (a *abridger) takeSound(most int, wanted func(*record.Resource) bool) {
	for i := 0; i < len(a.exhibits) && most > 0; i++ {
		if r := a.exhibits[i].row; a.sound[r] && wanted(r) {
			if most--; !a.take(a.withContext([]int{i})...) {
				return
			}
		}
	}
}

// take keeps all of the exhibits, or none if they do not fit.
func (a *abridger) take(exhibits ...int) bool {
	cost := 0
	for _, i := range exhibits {
		if !a.kept[i] {
			cost += len(printableLine(clip(a.exhibits[i].text, longestExhibit))) + a.overhead + len("\n")
		}
		if cost > a.room {
			return false
		}
	}
	for _, i := range exhibits {
		a.kept[i] = true
	}
	a.room -= cost
	return true
}

// between returns the exhibits of the lines from one number to another.
func (a *abridger) between(from, to int) []int {
	start := sort.Search(len(a.byNo), func(i int) bool { return a.exhibits[a.byNo[i]].no >= from })
	end := sort.Search(len(a.byNo), func(i int) bool { return a.exhibits[a.byNo[i]].no > to })
	return a.byNo[start:max(start, end)]
}

func (a *abridger) at(line int) []int { return a.between(line, line) }

// takeFindings keeps the lines of the findings that are wanted, while they fit.
func (a *abridger) takeFindings(wanted func(int, *check.Finding) bool) {
	const mostMisses = 20
	for i, misses := 0, 0; i < len(a.Findings) && misses < mostMisses; i++ {
		if f := &a.Findings[i]; wanted(i, f) && !a.take(a.unitOf(*f)...) {
			misses++
		}
	}
}

// unitOf returns the exhibits that f needs in order to be found again.
func (a *abridger) unitOf(f check.Finding) []int {
	const lead, mostShared = 3, 8
	var unit []int
	name := f.Subject[strings.LastIndexByte(f.Subject, '/')+1:]
	for _, line := range append([]int{f.Line}, f.Related...) {
		shared, taken := a.at(line), 0
		for _, i := range shared {
			// Where objects share a line, only those of the subject's workload are meant.
			r := a.exhibits[i].row
			if r == nil || len(shared) <= 2 || r.Name == name || taken < mostShared && line != f.Line && kube.Workload(r.Name, nil) == kube.Workload(name, nil) {
				unit, taken = append(unit, i), taken+1
			}
		}
		if a.v.Patch {
			unit = append(unit, a.hunkAround(line)...)
		}
	}
	if isClaim(f) && f.Line > 0 {
		unit = append(unit, slices.DeleteFunc(slices.Clone(a.between(f.Line-lead, f.Line)), func(i int) bool { return a.exhibits[i].row != nil })...)
	}
	return a.withContext(unit)
}

// withContext adds to exhibits the header and the command that each stands
// under, and the lines that a row wrapped onto.
func (a *abridger) withContext(exhibits []int) []int {
	unit := slices.Clone(exhibits)
	plain := func(from, to int) {
		for _, i := range a.between(from, to) {
			if a.exhibits[i].row == nil {
				unit = append(unit, i)
				return
			}
		}
	}
	for _, i := range exhibits {
		no, commands := a.exhibits[i].no, a.v.Commands
		if c := sort.Search(len(commands), func(c int) bool { return commands[c].Line > no }) - 1; c >= 0 && no <= commands[c].EndLine {
			plain(commands[c].Line, commands[c].Line)
		}
		if r := a.exhibits[i].row; r != nil {
			if plain(a.state.Listing(r).Line, a.state.Listing(r).Line); !r.Object {
				unit = append(unit, a.between(r.Line+1, r.EndLine)...)
			}
		}
	}
	slices.Sort(unit)
	return slices.Compact(unit)
}

// hunkAround returns the lines near one of a diff, and the headers above them.
func (a *abridger) hunkAround(line int) []int {
	const reach = 30
	unit := slices.Clone(a.between(line-reach, line+reach))
	if len(unit) == 0 {
		return nil
	}
	for _, prefix := range []string{"@@", "diff --git"} {
		for i := unit[0]; i >= 0; i-- {
			if strings.HasPrefix(strings.TrimSpace(a.exhibits[i].text), prefix) {
				unit = append(unit, i)
				break
			}
		}
	}
	return unit
}

// bulk marks the exhibits that can be dropped without changing how the others
// read: rows, images, unread lines, and all of a diff.
func (a *abridger) bulk() []bool {
	bulk := make([]bool, len(a.exhibits))
	mark := func(from, to int) {
		for _, i := range a.between(from, to) {
			bulk[i] = true
		}
	}
	for i, e := range a.exhibits {
		if bulk[i] = bulk[i] || e.row != nil; e.row != nil && !e.row.Object && e.row.EndLine > 0 {
			mark(e.row.Line, e.row.EndLine)
		}
	}
	last := 0
	for _, image := range a.v.Images {
		if image.Line != last && !a.condensed {
			mark(image.Line, image.Line)
		}
		last = image.Line
	}
	for _, u := range a.v.Unread {
		mark(u.Line, u.EndLine)
	}
	inDiff := false
	for i, e := range a.exhibits {
		inDiff = inDiff || a.v.Patch && strings.HasPrefix(strings.TrimSpace(e.text), "diff --git")
		bulk[i] = bulk[i] || inDiff || a.condensed && strings.HasPrefix(e.text, "    ") && strings.Contains(e.text, ":")
	}
	return bulk
}

// structure returns the commands, headings and headers, with the nodes that
// phases and ages are told from: the oldest of each listing, and one of each version.
func (a *abridger) structure() []int {
	var unit []int
	for i, bulky := range a.bulk() {
		if !bulky {
			unit = append(unit, i)
		}
	}
	type sample struct {
		listing int
		version string
	}
	samples := map[sample]int{}
	for i, e := range a.exhibits {
		r := e.row
		if r == nil || r.Kind != kube.Node {
			continue
		}
		key := sample{r.Listing, r.Version}
		if held, ok := samples[key]; !ok || *cmp.Or(r.AgeSeconds, new(1<<30)) > *cmp.Or(a.exhibits[held].row.AgeSeconds, new(1<<30)) {
			samples[key] = i
		}
	}
	for _, i := range samples {
		unit = append(unit, i)
	}
	return unit
}

// takeRest keeps the first of the lines that are no rows, in half the room left.
// A diff's are of no use without their hunks, and an earlier phase's must not
// be kept without its markers.
func (a *abridger) takeRest() {
	floor := a.room / 2
	for _, c := range a.v.Changes {
		if !a.take(a.hunkAround(c.Line)...) {
			return
		}
	}
	for i := 0; i < len(a.exhibits) && !a.v.Patch && len(a.v.Phases) == 0 && a.room > floor; i++ {
		if a.exhibits[i].row == nil && !a.kept[i] && !a.take(i) {
			return
		}
	}
}
