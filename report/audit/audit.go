// Package audit judges many validations together. It finds what shows only
// across them: evidence that was reused, and backports that nobody validated.
//
// Exported names and JSON fields keep working in every later release.
package audit

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/parallel"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/check"
)

// An Audit is the judgement of many posts.
type Audit struct {
	Totals Totals `json:"totals"`
	// Posts counts all that were read, chatter too.
	Posts int `json:"posts"`
	// Partial says why the audit may be incomplete.
	Partial []string    `json:"partial"`
	Matrix  Matrix      `json:"matrix"`
	Rules   []RuleCount `json:"rules"`  // most often first
	Months  []Month     `json:"months"` // of the validations that have a time
	// Validations are in the order of the input. The Record of each holds only
	// its secrets, so that memory follows the findings and not the text.
	Validations []check.Result `json:"validations"`
}

// Totals counts validations by verdict.
type Totals struct {
	Pass         int `json:"pass"`
	Warn         int `json:"warn"`
	Fail         int `json:"fail"`
	Inconclusive int `json:"inconclusive"`
}

func (t *Totals) add(v check.Verdict) {
	switch v {
	case check.Pass:
		t.Pass++
	case check.Warn:
		t.Warn++
	case check.Fail:
		t.Fail++
	default:
		t.Inconclusive++
	}
}

// A RuleCount is in how many validations a rule warned or failed.
type RuleCount struct {
	Rule        string `json:"rule" redact:"-"`
	Validations int    `json:"validations"`
}

// A Month is the verdicts of one month, such as "2024-02".
type Month struct {
	Month  string `json:"month"`
	Totals Totals `json:"totals"`
}

// An entry is what is kept of a post once it is judged.
type entry struct {
	err     error
	chatter bool
	result  check.Result
	issue   issue
	marks   []mark
}

// Run judges each validation among posts, as parser.Stream yields them, on all
// cores. An error among them is noted under Partial, and the audit goes on.
func Run(posts iter.Seq2[record.Validation, error], terms record.Terms) Audit {
	type post struct {
		v   record.Validation
		err error
	}
	all := func(yield func(post) bool) {
		posts(func(v record.Validation, err error) bool { return yield(post{v, err}) })
	}
	a := Audit{Partial: []string{}, Validations: []check.Result{}}
	var reuse reuseIndex
	var board board
	met := map[[2]string]bool{}
	for e := range parallel.Map(all, func(p post) entry { return judge(p.v, p.err, terms) }) {
		if e.err != nil {
			a.Partial = append(a.Partial, e.err.Error())
			continue
		}
		// The same comment may be in two exports.
		if id := [2]string{e.result.URL, e.issue.thread}; e.result.URL != "" && met[id] {
			continue
		} else if e.result.URL != "" {
			met[id] = true
		}
		if a.Posts++; e.chatter {
			board.add(e.issue, noValidation)
			continue
		}
		board.add(e.issue, len(a.Validations))
		reuse.add(len(a.Validations), e.marks)
		a.Validations = append(a.Validations, e.result)
	}
	reuse.flag(a.Validations)
	a.Matrix = board.matrix(a.Validations)
	a.count()
	return a
}

func judge(v record.Validation, err error, terms record.Terms) entry {
	if err != nil {
		return entry{err: err}
	}
	e := entry{chatter: v.Chatter, issue: issueOf(&v), result: check.Result{URL: v.URL}}
	if !v.Chatter {
		e.result = check.Run([]record.Validation{v}, terms).Validations[0]
		e.marks = marksOf(&v, e.result.Releases)
		detach(&e.result)
	}
	return e
}

// detach copies what r shares with its text, so that the text can be freed.
func detach(r *check.Result) {
	strs := []*string{&r.Title, &r.Author, &r.Build.Product, &r.Build.Version, &r.Build.Commit, &r.Build.GoVersion}
	for i := range r.Findings {
		strs = append(strs, &r.Findings[i].Subject, &r.Findings[i].Cause)
	}
	for i := range r.Releases {
		strs = append(strs, &r.Releases[i])
	}
	secrets := slices.Clone(r.Record.Secrets)
	for i := range secrets {
		strs = append(strs, &secrets[i].Kind, &secrets[i].Value)
	}
	for _, s := range strs {
		*s = strings.Clone(*s)
	}
	if r.Record = nil; len(secrets) > 0 {
		r.Record = &record.Validation{Secrets: secrets}
	}
}

func (a *Audit) count() {
	fired, months := map[string]int{}, map[string]*Totals{}
	for _, r := range a.Validations {
		a.Totals.add(r.Verdict)
		if month := r.Time.Format("2006-01"); !r.Time.IsZero() {
			months[month] = cmp.Or(months[month], &Totals{})
			months[month].add(r.Verdict)
		}
		var rules []string
		for _, f := range r.Findings {
			if f.Level.Compare(check.LevelWarn) >= 0 && !slices.Contains(rules, f.Rule) {
				rules = append(rules, f.Rule)
				fired[f.Rule]++
			}
		}
	}
	a.Rules, a.Months = []RuleCount{}, []Month{}
	for _, rule := range slices.Sorted(maps.Keys(fired)) {
		a.Rules = append(a.Rules, RuleCount{rule, fired[rule]})
	}
	slices.SortStableFunc(a.Rules, func(x, y RuleCount) int { return y.Validations - x.Validations })
	for _, month := range slices.Sorted(maps.Keys(months)) {
		a.Months = append(a.Months, Month{month, *months[month]})
	}
}
