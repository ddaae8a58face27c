// Package github is rvparse's only network code. It fetches issues in the JSON
// that the parser reads, and posts reports.
//
// It contacts only the API that the user configured, sends one request at a
// time, and ends every fault in a bounded retry or a message that says what to do.
package github

import (
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
)

// A Ref names a repository, or an issue or pull request in it, or one comment.
type Ref struct {
	Host        string // empty for the configured one
	Owner, Repo string
	Number      int
	Comment     int64
}

func (r Ref) String() string {
	if r.Number == 0 {
		return r.Owner + "/" + r.Repo
	}
	return fmt.Sprintf("%s/%s#%d", r.Owner, r.Repo, r.Number)
}

var nameChars = ascii.NewClass("a-zA-Z0-9._-")

// ParseRepo reads OWNER/REPO.
func ParseRepo(s string) (Ref, bool) {
	owner, repo, _ := strings.Cut(s, "/")
	valid := func(name string) bool { return nameChars.All(name) && strings.Trim(name, ".") != "" }
	return Ref{Owner: owner, Repo: repo}, valid(owner) && valid(repo)
}

// ParseRef reads OWNER/REPO#N, or the address of an issue, a pull request or a comment.
func ParseRef(s string) (Ref, bool) {
	repo, number, _ := strings.Cut(s, "#")
	host, comment := "", ""
	if u, err := url.Parse(s); err == nil && (u.Scheme == "https" || u.Scheme == "http") {
		parts := strings.Split(strings.Trim(u.Path, "/"), "/")
		if len(parts) < 4 || parts[2] != "issues" && parts[2] != "pull" {
			return Ref{}, false
		}
		host, repo, number = strings.TrimPrefix(strings.ToLower(u.Host), "www."), parts[0]+"/"+parts[1], parts[3]
		comment = strings.TrimPrefix(u.Fragment, "issuecomment-")
	}
	ref, ok := ParseRepo(repo)
	ref.Host = host
	ref.Number, _ = strconv.Atoi(number)
	ref.Comment, _ = strconv.ParseInt(comment, 10, 64)
	return ref, ok && ref.Number > 0
}
