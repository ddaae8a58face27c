package github

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v93/github"

	"github.com/rvparse/rvparse/internal/ascii"
)

// A Query chooses a repository's issues. Zero fields choose all.
type Query struct {
	Since     time.Time // last updated
	Labels    []string
	Milestone string // its title or number
}

// Export yields a repository's issues and then their comments, as pieces of JSON
// that the parser reads. It ends at the first error.
func (c *Client) Export(ctx context.Context, repo Ref, q Query) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		e := exporter{Client: c, repo: repo, query: q, yield: yield, seen: map[int64]bool{}}
		err := e.issues(ctx)
		if err == nil && !e.narrow() {
			err = e.allComments(ctx)
		}
		if err != nil && !e.stopped {
			yield(nil, err)
		}
	}
}

type exporter struct {
	*Client
	repo    Ref
	query   Query
	yield   func([]byte, error) bool
	stopped bool
	seen    map[int64]bool // comments
}

// narrow reports whether few issues are chosen, so that asking for the comments
// of each takes fewer requests than listing the repository's.
func (e *exporter) narrow() bool { return len(e.query.Labels) > 0 || e.query.Milestone != "" }

func (e *exporter) emit(value any) {
	if !e.stopped {
		e.stopped = !e.yield(json.Marshal(value))
	}
}

func (e *exporter) issues(ctx context.Context) error {
	milestone, err := e.milestone(ctx)
	if err != nil {
		return err
	}
	opts := &gh.IssueListByRepoOptions{
		State: "all", Sort: "created", Direction: "asc", Since: e.query.Since, Labels: e.query.Labels, Milestone: milestone,
		ListOptions: gh.ListOptions{PerPage: pageSize},
	}
	for n := 0; n < mostPages && !e.stopped; n++ {
		page, resp, err := call(ctx, e.Client, e.repo, func() ([]*gh.Issue, *gh.Response, error) {
			return e.api.Issues.ListByRepo(ctx, e.repo.Owner, e.repo.Repo, opts)
		})
		if statusOf(err) == http.StatusUnprocessableEntity && n > 0 {
			return fmt.Errorf("%s: GitHub stopped listing issues after %d pages: narrow the audit with --since", e.repo, n)
		} else if err != nil {
			return err
		}
		if err := e.emitIssues(ctx, page); err != nil || resp.After == "" && resp.NextPage == 0 {
			return err
		}
		opts.After, opts.ListOptions.Page = resp.After, resp.NextPage
	}
	return fmt.Errorf("%s: GitHub's pages of issues do not end", e.repo)
}

func (e *exporter) emitIssues(ctx context.Context, page []*gh.Issue) error {
	if !e.narrow() && len(page) > 0 {
		e.emit(page)
		return nil
	}
	for _, issue := range page {
		t, ref := thread{Issue: issue}, e.repo
		if ref.Number = issue.GetNumber(); (issue.Comments == nil || issue.GetComments() > 0) && !e.stopped {
			var err error
			if t.Comments, err = e.comments(ctx, ref); err != nil {
				return err
			}
		}
		e.emit(t)
	}
	return nil
}

// milestone returns the number of the query's milestone, which is all that the
// API takes.
func (e *exporter) milestone(ctx context.Context) (string, error) {
	want := e.query.Milestone
	if want == "" || want == "*" || want == "none" || ascii.Digit.All(want) {
		return want, nil
	}
	opts := &gh.MilestoneListOptions{State: "all", ListOptions: gh.ListOptions{PerPage: pageSize}}
	for range mostPages {
		page, resp, err := call(ctx, e.Client, e.repo, func() ([]*gh.Milestone, *gh.Response, error) {
			return e.api.Issues.ListMilestones(ctx, e.repo.Owner, e.repo.Repo, opts)
		})
		if err != nil {
			return "", err
		}
		if i := slices.IndexFunc(page, func(m *gh.Milestone) bool { return strings.EqualFold(m.GetTitle(), want) }); i >= 0 {
			return strconv.Itoa(page[i].GetNumber()), nil
		}
		if opts.Page = resp.NextPage; opts.Page == 0 {
			break
		}
	}
	return "", fmt.Errorf("%s has no milestone %q: give its title or its number", e.repo, want)
}

// allComments lists the repository's comments by time of update. GitHub stops
// such a listing, loudly or not, some way in; so it starts again from the last
// time seen, until that brings nothing new.
func (e *exporter) allComments(ctx context.Context) error {
	for since := e.query.Since; !e.stopped; {
		known := len(e.seen)
		latest, pages, err := e.commentsSince(ctx, since)
		capped := statusOf(err) == http.StatusUnprocessableEntity && pages > 0
		switch {
		case err != nil && !capped:
			return err
		case capped && len(e.seen) == known:
			return fmt.Errorf("%s: GitHub stopped listing comments at %s", e.repo, since.Format(time.RFC3339))
		case len(e.seen) == known || pages == 1 && len(e.seen)-known < pageSize && !capped:
			return nil
		}
		since = latest
	}
	return nil
}

func (e *exporter) commentsSince(ctx context.Context, since time.Time) (latest time.Time, pages int, err error) {
	const pagesAPass = 100
	opts := &gh.IssueListCommentsOptions{Sort: new("updated"), Direction: new("asc"), ListOptions: gh.ListOptions{PerPage: pageSize}}
	if latest = since; !since.IsZero() {
		opts.Since = &since
	}
	for pages < pagesAPass && !e.stopped {
		page, resp, err := call(ctx, e.Client, e.repo, func() ([]*gh.IssueComment, *gh.Response, error) {
			return e.api.Issues.ListComments(ctx, e.repo.Owner, e.repo.Repo, 0, opts)
		})
		if err != nil {
			return latest, pages, err
		}
		page = slices.DeleteFunc(page, func(c *gh.IssueComment) bool {
			repeat := e.seen[c.GetID()]
			if e.seen[c.GetID()] = true; c.GetUpdatedAt().After(latest) {
				latest = c.GetUpdatedAt().Time
			}
			return repeat
		})
		if pages++; len(page) > 0 {
			e.emit(page)
		}
		if opts.Page = resp.NextPage; opts.Page == 0 {
			break
		}
	}
	return latest, pages, nil
}
