// Package parser reads validation comments, kubectl output and version-bump
// commits into records. It states what is written, and judges nothing.
//
// An input is plain text or Markdown, the output of gh or of GitHub's REST
// API, git show, git log -p, git format-patch, saved records, or a report of
// rvparse's own. Its format is told from its content. A line that is not
// understood is a record too; only I/O, a limit or broken JSON is an error.
//
// Exported names keep working in every later release.
package parser

import (
	"cmp"
	"io"
	"iter"
	"slices"
	"time"

	"github.com/rvparse/rvparse/internal/parallel"
	"github.com/rvparse/rvparse/parser/internal/thread"
	"github.com/rvparse/rvparse/parser/record"
)

// ErrTooLarge is wrapped by the error for a text of more than 256 MiB.
var ErrTooLarge = thread.ErrTooLarge

// Options add to an input what it does not carry. The zero value adds nothing.
type Options struct {
	// Source names the input of Parse in records and errors.
	Source string
	// Title is the title. Its claims apply in place of those of the
	// input's own.
	Title string
	// Expect holds more claims, such as those of Expect and ExpectFrom.
	Expect []record.Claim
	// Notes is the validator's own text. Its lines are numbered on from the
	// input's, and where both list an object, the input's listing counts.
	Notes string
	// Now is what ages count to where a post has no time. Zero means the clock.
	Now time.Time
}

// Parse returns the validations of one input, in order. If it has none, the
// result is one of its posts, marked as Chatter, with what was left unread.
func Parse(r io.Reader, opts Options) ([]record.Validation, error) {
	opts.Now = cmp.Or(opts.Now, time.Now())
	var validations []record.Validation
	var failure error
	chatter := record.Validation{Source: opts.Source, Chatter: true}
	var strays []record.Secret
	splitter := thread.Splitter{Whole: true, Yield: func(post thread.Post, err error) bool {
		var found []record.Validation
		if err == nil {
			found, err = read(post, opts)
		}
		for _, v := range found {
			if v.Chatter {
				chatter, strays = v, append(strays, v.Secrets...)
			} else {
				validations = append(validations, v)
			}
		}
		failure = err
		return err == nil
	}}
	splitter.Split(cmp.Or(opts.Source, "input"), r)
	splitter.Flush()
	switch {
	case failure != nil:
		return nil, failure
	case len(validations) == 0:
		validations, strays = []record.Validation{chatter}, strays[:len(strays)-len(chatter.Secrets)]
	}
	// What one post gave away must be masked where another repeats it.
	for _, secret := range strays {
		secret.Line = 0
		validations[0].Secrets = append(validations[0].Secrets, secret)
	}
	return validations, nil
}

// An Input is a named source for Stream, which opens and closes it.
type Input struct {
	Name string
	Open func() (io.ReadCloser, error)
}

// Stream yields every post of many inputs in order, Chatter too. It reads on
// all cores, and holds only a few posts at a time. An error names its input and
// does not end the stream. REST comments get their titles from the issues of
// any input.
func Stream(inputs iter.Seq[Input], opts Options) iter.Seq2[record.Validation, error] {
	opts.Now = cmp.Or(opts.Now, time.Now())
	type item struct {
		post  thread.Post
		found []record.Validation
		err   error
	}
	posts := func(yield func(item) bool) {
		splitter := thread.Splitter{Yield: func(post thread.Post, err error) bool { return yield(item{post: post, err: err}) }}
		for input := range inputs {
			if r, err := input.Open(); err != nil {
				splitter.Fail(input.Name, err)
			} else {
				splitter.Split(input.Name, r)
				_ = r.Close() // it was only read
			}
			if splitter.Stopped() {
				return
			}
		}
		splitter.Flush()
	}
	return func(yield func(record.Validation, error) bool) {
		for it := range parallel.Map(posts, func(it item) item {
			if it.err == nil {
				it.found, it.err = read(it.post, opts)
			}
			return it
		}) {
			if it.err != nil && !yield(record.Validation{}, it.err) ||
				slices.ContainsFunc(it.found, func(v record.Validation) bool { return !yield(v, nil) }) {
				return
			}
		}
	}
}
