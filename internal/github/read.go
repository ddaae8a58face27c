package github

import (
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	gh "github.com/google/go-github/v93/github"
)

const (
	pageSize  = 100
	mostPages = 10000 // so that a loop of links ends
)

// An Issue is an issue or a pull request, at the place where it now is.
type Issue struct {
	Ref
	Title string

	raw *gh.Issue
}

// Issue fetches an issue, and follows it if it was transferred.
func (c *Client) Issue(ctx context.Context, ref Ref) (Issue, error) {
	raw, _, err := call(ctx, c, ref, func() (*gh.Issue, *gh.Response, error) { return c.api.Issues.Get(ctx, ref.Owner, ref.Repo, ref.Number) })
	if err != nil {
		return Issue{}, err
	}
	// Only the path is taken from the answer: the host stays the configured one.
	if u, err := url.Parse(raw.GetURL()); err == nil {
		_, path, _ := strings.Cut(u.Path, "/repos/")
		if moved, ok := ParseRef(strings.Replace(path, "/issues/", "#", 1)); ok {
			ref.Owner, ref.Repo, ref.Number = moved.Owner, moved.Repo, moved.Number
			return Issue{ref, raw.GetTitle(), raw}, nil
		}
	}
	if moved, ok := ParseRef(raw.GetHTMLURL()); ok {
		ref.Owner, ref.Repo, ref.Number = moved.Owner, moved.Repo, moved.Number
	}
	return Issue{ref, raw.GetTitle(), raw}, nil
}

func (c *Client) comments(ctx context.Context, ref Ref) ([]*gh.IssueComment, error) {
	var all []*gh.IssueComment
	opts := &gh.IssueListCommentsOptions{ListOptions: gh.ListOptions{PerPage: pageSize}}
	for range mostPages {
		page, resp, err := call(ctx, c, ref, func() ([]*gh.IssueComment, *gh.Response, error) {
			return c.api.Issues.ListComments(ctx, ref.Owner, ref.Repo, ref.Number, opts)
		})
		if err != nil {
			return all, err
		}
		if all = append(all, page...); resp.NextPage == 0 {
			return all, nil
		} else if resp.NextPage <= opts.Page {
			break
		}
		opts.Page = resp.NextPage
	}
	return all, fmt.Errorf("%s: GitHub's pages of comments do not end", ref)
}

// A thread is an issue with its comments, as the parser reads it.
type thread struct {
	*gh.Issue
	Comments []*gh.IssueComment `json:"comments"`
	Diff     string             `json:"diff,omitempty"`
}

// Thread returns, as JSON, the comment that ref names, or else its whole issue.
// A pull request comes with its diff.
func (c *Client) Thread(ctx context.Context, ref Ref) ([]byte, error) {
	issue, err := c.Issue(ctx, ref)
	if err != nil {
		return nil, err
	}
	ref = issue.Ref
	if ref.Comment != 0 {
		comment, _, err := call(ctx, c, ref, func() (*gh.IssueComment, *gh.Response, error) {
			return c.api.Issues.GetComment(ctx, ref.Owner, ref.Repo, ref.Comment)
		})
		if err != nil {
			return nil, err
		}
		return json.Marshal(map[string]any{"issue": issue.raw, "comment": comment})
	}
	t := thread{Issue: issue.raw}
	if t.Comments, err = c.comments(ctx, ref); err == nil && issue.raw.IsPullRequest() {
		t.Diff, _, err = call(ctx, c, ref, func() (string, *gh.Response, error) {
			return c.api.PullRequests.GetRaw(ctx, ref.Owner, ref.Repo, ref.Number, gh.RawOptions{Type: gh.Diff})
		})
	}
	if err != nil {
		return nil, err
	}
	return json.Marshal(t)
}
