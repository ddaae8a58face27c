package audit

import (
	"cmp"
	"maps"
	"slices"

	"github.com/rvparse/rvparse/internal/backport"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/internal/cluster"
)

// A Matrix has a row for each fix and a column for each release line.
type Matrix struct {
	Releases []string `json:"releases"` // newest first
	Fixes    []Fix    `json:"fixes"`
}

// A Fix is a parent issue and its backports. Where no number ties them, it is the
// issues that share a title, once the branch prefix is removed.
type Fix struct {
	Title string `json:"title"`
	// Cells has one for each release line with a backport issue or a validation.
	Cells []Cell `json:"cells"`
}

// A Cell is the state of one fix on one release line.
type Cell struct {
	Release string `json:"release"`
	// Verdict is the worst among the validations that count. It is empty for a
	// gap: a backport with no validation.
	Verdict check.Verdict `json:"verdict,omitempty"`
	// Answers are those of the validation that has the Verdict.
	Answers check.Answers `json:"answers,omitzero"`
	Gap     bool          `json:"gap,omitempty"`
	Source  string        `json:"source,omitempty"`
	URL     string        `json:"url,omitempty"`
	// Index is that of its validation among the audit's, unless it is a gap.
	Index int `json:"-"`
}

// A matrixBuilder gathers the posts that bear on the matrix.
type matrixBuilder struct {
	posts     []matrixPost
	backports map[string]bool // the threads that have chatter among posts
}

// A matrixPost is a validation, or chatter that shows that a backport issue exists.
type matrixPost struct {
	issue   *issue
	chatter bool
	index   int // of a validation among the results
}

func (b *matrixBuilder) addValidation(on *issue, index int) {
	if on.fix() != "" {
		b.posts = append(b.posts, matrixPost{issue: on, index: index})
	}
}

// addChatter keeps one post of each backport issue, which is a gap unless it is validated.
func (b *matrixBuilder) addChatter(on *issue) {
	if on.fix() == "" || !on.needsValidation() || b.backports[on.thread] {
		return
	}
	if b.backports == nil {
		b.backports = map[string]bool{}
	}
	b.backports[on.thread] = true
	b.posts = append(b.posts, matrixPost{issue: on, chatter: true})
}

// build takes the results, once it is known where each counts.
func (b *matrixBuilder) build(results []check.Result) Matrix {
	members := make([]backport.Member, len(b.posts))
	for i, post := range b.posts {
		members[i] = post.issue.member
	}
	groups := backport.Groups(members)
	keys := make([]string, len(members))
	for _, group := range groups {
		keys[group.Lead] = members[group.Lead].Title.Key()
	}
	slices.SortStableFunc(groups, func(x, y backport.Group) int { return cmp.Compare(keys[x.Lead], keys[y.Lead]) })

	matrix := Matrix{Releases: []string{}, Fixes: []Fix{}}
	releases := map[string]bool{}
	for _, group := range groups {
		r := row{title: members[group.Lead].Title.Fix, cells: map[string]Cell{}}
		for _, i := range group.Members {
			for _, cell := range b.posts[i].cells(results) {
				r.add(cell)
				releases[cell.Release] = true
			}
		}
		if len(r.cells) > 0 {
			matrix.Fixes = append(matrix.Fixes, r.fix())
		}
	}
	matrix.Releases = slices.AppendSeq(matrix.Releases, maps.Keys(releases))
	slices.SortFunc(matrix.Releases, newestFirst)
	return matrix
}

// cells returns what p has to say. A validation speaks on each release line
// where it counts, in the column that its title names if there is one.
func (p matrixPost) cells(results []check.Result) []Cell {
	if p.chatter {
		return []Cell{{Release: p.issue.release(), Gap: true, Source: p.issue.source, URL: p.issue.url}}
	}
	result := &results[p.index]
	var cells []Cell
	for _, release := range result.CountsOn {
		cells = append(cells, Cell{
			Release: cmp.Or(p.issue.release(), release, cluster.Master),
			Verdict: result.Verdict,
			Answers: result.Answers,
			Source:  result.Source,
			URL:     result.URL,
			Index:   p.index,
		})
	}
	return cells
}

// A row holds the cells of one fix, by release line.
type row struct {
	title string
	cells map[string]Cell
}

// add lets any validation fill a gap, and the worst speak where several meet.
func (r *row) add(cell Cell) {
	held, taken := r.cells[cell.Release]
	worse := !cell.Gap && cell.Verdict.Compare(held.Verdict) > 0
	if !taken || held.Gap || worse {
		r.cells[cell.Release] = cell
	}
}

func (r *row) fix() Fix {
	cells := slices.SortedFunc(maps.Values(r.cells), func(a, b Cell) int { return newestFirst(a.Release, b.Release) })
	return Fix{Title: r.title, Cells: cells}
}

func newestFirst(a, b string) int { return version.CompareReleaseLines(b, a) }
