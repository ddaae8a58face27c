package audit

import (
	"iter"
	"strings"

	"github.com/rvparse/rvparse/internal/parallel"
	"github.com/rvparse/rvparse/internal/spare"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/internal/scope"
	"github.com/rvparse/rvparse/report/internal/supersede"
)

// A judgedPost is what is kept of a post once it is judged, or the error that
// stood in its place.
type judgedPost struct {
	err     error
	id      postID
	issue   *issue
	chatter bool
	secrets []record.Secret

	// Chatter has none of these.
	result  *check.Result
	summary supersede.Summary
	prints  []fingerprint
}

// onePost is what check.Run takes. It is large, and nothing that is kept points at it, so it is used again.
type onePost [1]record.Validation

// judgeAll judges posts on all cores, and keeps their order.
func judgeAll(posts iter.Seq2[record.Validation, error], terms record.Terms) iter.Seq[*judgedPost] {
	type input struct {
		post *onePost
		err  error
	}
	var pool spare.Pool[onePost]
	inputs := func(yield func(input) bool) {
		for post, err := range posts {
			one := pool.Borrow()
			one[0] = post
			if !yield(input{one, err}) {
				return
			}
		}
	}
	return parallel.Map(inputs, func(in input) *judgedPost {
		defer pool.Return(in.post)
		if in.err != nil {
			return &judgedPost{err: in.err}
		}
		return judgePost(in.post[:], terms)
	})
}

func judgePost(one []record.Validation, terms record.Terms) *judgedPost {
	v := &one[0]
	post := &judgedPost{id: postID{url: v.URL, thread: v.Thread, line: v.Line}}
	*v = *scope.Of(v)
	post.issue = issueOf(v)
	post.chatter = v.Chatter
	post.secrets = detachedSecrets(v.Secrets)
	if v.Chatter {
		return post
	}
	post.result = &check.Run(one, terms).Validations[0]
	detach(post.result)
	post.summary = supersede.Summarize(v, judgementOf(post.result))
	post.prints = fingerprintsOf(v, post.result.Releases)
	return post
}

func judgementOf(r *check.Result) supersede.Judgement {
	j := supersede.Judgement{Releases: r.Releases, Failed: r.Verdict == check.Fail, Inconclusive: r.Verdict == check.Inconclusive}
	for _, f := range r.Findings {
		if f.Level == check.LevelFail {
			j.FailedLines = append(j.FailedLines, f.Line)
		}
	}
	return j
}

// detach copies what r shares with its text, and drops its records, so that the
// text can be freed.
func detach(r *check.Result) {
	cloneEach(&r.Title, &r.Author)
	cloneEach(&r.Build.Product, &r.Build.Version, &r.Build.Commit, &r.Build.GoVersion)
	for i := range r.Findings {
		cloneEach(&r.Findings[i].Subject, &r.Findings[i].Kind, &r.Findings[i].Cause)
	}
	for i := range r.Builds {
		b := &r.Builds[i]
		cloneEach(&b.Product, &b.Version, &b.Commit, &b.GoVersion)
	}
	for i := range r.Releases {
		cloneEach(&r.Releases[i])
	}
	r.Record = nil
}

func cloneEach(fields ...*string) {
	for _, field := range fields {
		*field = strings.Clone(*field)
	}
}
