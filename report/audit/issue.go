package audit

import (
	"cmp"
	"strings"

	"github.com/rvparse/rvparse/internal/backport"
	"github.com/rvparse/rvparse/parser/record"
)

// An issue is what a post tells of the issue that it is on.
type issue struct {
	thread      string
	source, url string
	// member's Title has the release line that the title claims. A commit is no
	// backport issue, and has no Fix.
	member    backport.Member
	milestone string
	abandoned bool // it was closed with no fix of its own
}

// issueOf copies what it takes from v's text, so that the text can be freed.
func issueOf(v *record.Validation) *issue {
	url, _, _ := strings.Cut(cmp.Or(v.Via, v.URL), "#")
	found := &issue{thread: v.Thread, source: v.Source, url: url}
	for _, c := range v.Claims {
		if c.Origin == record.OriginTitle && c.Kind == record.ClaimBranch {
			found.member.Title.Release = strings.Clone(c.Value)
		}
	}
	if !v.Patch {
		found.member.Title.Fix = strings.Clone(backport.ParseTitle(v.Title).Fix)
	}
	if v.Issue != nil {
		found.member.Repo = v.Issue.Repository
		found.member.Number = v.Issue.Number
		found.member.Parent = v.Issue.Parent
		found.milestone = v.Issue.Milestone
		found.abandoned = v.Issue.State.Abandoned()
	}
	return found
}

func (i *issue) fix() string     { return i.member.Title.Fix }
func (i *issue) release() string { return i.member.Title.Release }

// needsValidation reports whether the issue asks for a validation on one release
// line. A backport's pull request has its title too, but is not where it is validated.
func (i *issue) needsValidation() bool {
	return i.release() != "" && !i.abandoned && !strings.Contains(i.url, "/pull/")
}
