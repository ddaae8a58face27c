// Package backport knows how the issues of one fix belong together: a parent,
// and a backport issue for each release line.
package backport

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/grammar"
	"github.com/rvparse/rvparse/internal/lazy"
)

// A Title is an issue's title, taken apart.
type Title struct {
	// Release is the release line that a leading tag names, such as "1.28", or "".
	Release string
	// Fix is the title without its branch tags: what the issues of one fix share.
	Fix string
}

var (
	// releaseTag matches the inside of [Release-1.28], [Backport release 1.28], [v1.28] and the like.
	releaseTag = lazy.Regexp(`^(?:(?:backport|release|to)[ /:_-]*)*v?(1\.\d+)\b`)

	developmentBranches = ascii.NewList("master main")
)

// ParseTitle takes the leading branch tags off a title. Other tags stay.
func ParseTitle(title string) Title {
	var t Title
	var kept []string
	rest := strings.TrimSpace(title)
	for strings.HasPrefix(rest, "[") {
		tag, after, closed := strings.Cut(rest[1:], "]")
		if !closed {
			break
		}
		release, isBranch := readTag(tag)
		if !isBranch {
			kept = append(kept, "["+tag+"]")
		}
		if t.Release == "" {
			t.Release = release
		}
		rest = strings.TrimLeft(after, " -–:")
	}
	t.Fix = strings.Join(slices.Concat(kept, strings.Fields(rest)), " ")
	return t
}

// matchReleaseTag is cached, since all issues share a few tags.
var matchReleaseTag = grammar.Cached(func(tag string) []string { return releaseTag().FindStringSubmatch(tag) })

// readTag reports whether a tag is about a branch, and returns the release line if it names one.
func readTag(tag string) (release string, isBranch bool) {
	tag = strings.ToLower(strings.TrimSpace(tag))
	match := matchReleaseTag(tag)
	if match != nil {
		return match[1], true
	}
	return "", strings.Contains(tag, "backport") || developmentBranches.Has(tag)
}

// Key is the same for the titles of one fix.
func (t Title) Key() string { return strings.ToLower(strings.TrimRight(t.Fix, ".")) }
