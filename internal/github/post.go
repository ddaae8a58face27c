package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	gh "github.com/google/go-github/v93/github"

	"github.com/rvparse/rvparse/internal/posted"
)

// A Comment is a report that is on an issue.
type Comment struct {
	ID        int64
	URL, Body string
}

func commentOf(c *gh.IssueComment) Comment {
	return Comment{c.GetID(), c.GetHTMLURL(), strings.ReplaceAll(c.GetBody(), "\r\n", "\n")}
}

// OwnReports returns the comments on issue that start with rvparse's marker and
// that the token's user wrote. Anyone can paste the marker.
func (c *Client) OwnReports(ctx context.Context, issue Issue) ([]Comment, error) {
	if c.token == "" {
		return nil, fmt.Errorf("posting needs a token: set %s or run gh auth login", c.variable)
	}
	me, err := c.viewer(ctx, issue.Ref)
	if err != nil {
		return nil, err
	}
	all, err := c.comments(ctx, issue.Ref)
	if err != nil {
		return nil, err
	}
	var own []Comment
	for _, comment := range all {
		author := comment.GetUser().GetLogin()
		if (strings.EqualFold(author, me) || strings.EqualFold(author, me+"[bot]")) && strings.HasPrefix(comment.GetBody(), posted.Marker) {
			own = append(own, commentOf(comment))
		}
	}
	return own, nil
}

// viewer returns the token's login. REST refuses to tell an Actions token.
func (c *Client) viewer(ctx context.Context, about Ref) (string, error) {
	if c.login != "" {
		return c.login, nil
	}
	user, _, err := call(ctx, c, about, func() (*gh.User, *gh.Response, error) { return c.api.Users.Get(ctx, "") })
	c.login = user.GetLogin()
	if f, failed := errors.AsType[*fault](err); failed && !f.passing && f.status != http.StatusUnauthorized {
		c.login, _, err = call(ctx, c, about, func() (string, *gh.Response, error) {
			var answer struct {
				Data struct{ Viewer struct{ Login string } }
			}
			req, err := c.api.NewRequest(ctx, http.MethodPost, c.graphQL, map[string]string{"query": "{viewer{login}}"})
			if err != nil {
				return "", nil, err
			}
			req.Header.Set("Authorization", "Bearer "+c.token) // the user configured this address too
			resp, err := c.api.Do(req, &answer)
			return answer.Data.Viewer.Login, resp, err
		})
	}
	if err == nil && c.login == "" {
		err = errors.New("GitHub does not say whose the token is, so rvparse cannot tell its own comments: use another token")
	}
	return c.login, err
}

// Update replaces the body of a comment.
func (c *Client) Update(ctx context.Context, issue Issue, id int64, body string) (Comment, error) {
	comment, _, err := call(ctx, c, issue.Ref, func() (*gh.IssueComment, *gh.Response, error) {
		return c.api.Issues.UpdateComment(ctx, issue.Owner, issue.Repo, id, gh.IssueCommentRequest{Body: body})
	})
	return commentOf(comment), err
}

// Create posts a comment, once. earlier is what OwnReports returned before.
//
// A request that failed may still have posted, so it looks before it tries
// again. One that got no answer may yet post, so it is never sent twice.
func (c *Client) Create(ctx context.Context, issue Issue, earlier []Comment, body string) (Comment, error) {
	for attempt := 1; ; attempt++ {
		comment, resp, err := c.api.Issues.CreateComment(ctx, issue.Owner, issue.Repo, issue.Number, gh.IssueCommentRequest{Body: body})
		if err == nil && resp.StatusCode == http.StatusCreated {
			return commentOf(comment), nil
		} else if err == nil {
			return Comment{}, fmt.Errorf("%s: GitHub answered %d and not 201, so the report may not be posted: look at the issue", issue.Ref, resp.StatusCode)
		}
		f := c.diagnose(issue.Ref, resp, err)
		giveUp := c.recover(ctx, f, attempt)
		if f.passing && !f.limited && ctx.Err() == nil {
			now, err := c.OwnReports(ctx, issue)
			if err != nil {
				return Comment{}, fmt.Errorf("%w; the report may be posted all the same: look at the issue", f)
			}
			if i := slices.IndexFunc(now, func(found Comment) bool {
				return strings.TrimSpace(found.Body) == strings.TrimSpace(body) && !slices.ContainsFunc(earlier, func(e Comment) bool { return e.ID == found.ID })
			}); i >= 0 {
				return now[i], nil
			}
		}
		if giveUp != nil {
			return Comment{}, giveUp
		} else if f.status == 0 {
			return Comment{}, f
		}
	}
}
