package parser

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/rvparse/rvparse/internal/redact"
	"github.com/rvparse/rvparse/parser/internal/claim"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/patch"
	"github.com/rvparse/rvparse/parser/internal/thread"
	"github.com/rvparse/rvparse/parser/internal/transcript"
	"github.com/rvparse/rvparse/parser/record"
)

// read returns the validations of a post: one, unless it is a report of several.
func read(post thread.Post, opts Options) ([]record.Validation, error) {
	if v := post.Saved; v != nil {
		if opts.Title != "" && !v.Patch {
			v.Claims = slices.DeleteFunc(v.Claims, func(c record.Claim) bool { return c.Origin == record.OriginTitle })
			addTitle(v, opts.Title, 0)
		}
		expect(v, opts.Expect)
		return []record.Validation{*v}, nil
	}
	posts, err := thread.Unwrap(post)
	validations := make([]record.Validation, len(posts))
	for i, p := range posts {
		validations[i] = readPost(p, opts)
	}
	return validations, err
}

func readPost(p thread.Post, opts Options) record.Validation {
	v := record.Validation{Source: p.Source, Author: p.Author, URL: p.URL, Thread: p.Thread, Time: p.Time, Line: p.Line}
	now := cmp.Or(p.Time, opts.Now).UTC().Truncate(time.Second)
	lines, text := line.Split(p.Text, p.Line)
	v.Text = text
	if r := p.Report; r != nil {
		v.Terms, v.Abridged, v.NotesLine, now = r.Terms, r.Abridged, r.Notes, cmp.Or(r.AsOf, now)
		expect(&v, r.Expect)
	}
	if notes := opts.Notes; strings.TrimSpace(notes) != "" && !p.Commit {
		start := p.Line + strings.Count(text, "\n") + 2
		more, clean := line.Split(notes, start)
		lines, v.Text, v.NotesLine = append(lines, more...), text+"\n\n"+clean, cmp.Or(v.NotesLine, start)
	}
	v.Secrets = redact.Find(v.Text, p.Line)
	expect(&v, opts.Expect)

	if p.Commit {
		patch.Read(&v, lines)
		if opts.Title != "" {
			v.Title = cmp.Or(v.Title, opts.Title)
			addClaims(&v, claim.Subject(opts.Title), record.OriginTitle, 0)
		}
		v.Chatter = len(v.Claims)+len(v.Changes) == 0
		return v
	}
	if opts.Title != "" {
		p.Title, p.TitleLine = opts.Title, 0
	}
	if p.Report != nil && p.Report.Title != p.Title {
		addTitle(&v, p.Report.Title, 0)
	}
	addTitle(&v, p.Title, p.TitleLine)

	split := len(lines)
	if v.NotesLine > 0 {
		split, _ = slices.BinarySearchFunc(lines, v.NotesLine, func(l line.Line, no int) int { return l.No - no })
	}
	validated := transcript.Read(&v, now, lines[:split], lines[split:])
	if p.Opening && !validated || p.Hidden {
		// A bug report's evidence is of the bug. Only its title speaks for the thread.
		v = record.Validation{
			Source: v.Source, Title: v.Title, Author: v.Author, URL: v.URL, Thread: v.Thread, Time: v.Time, Secrets: v.Secrets,
			Claims: slices.DeleteFunc(v.Claims, func(c record.Claim) bool { return c.Origin != record.OriginTitle }),
		}
		validated = false
	}
	v.Chatter = !hasEvidence(&v) && (!validated || onlyQuotes(p.Text)) && (p.Report == nil || p.Hidden)
	return v
}

// onlyQuotes reports whether text is a reply, in which all that speaks of a
// validation is quoted.
func onlyQuotes(text string) bool {
	if !strings.Contains(text, ">") {
		return false
	}
	quotes, replies := false, false
	for l := range strings.Lines(text) {
		switch l = strings.TrimSpace(l); {
		case strings.HasPrefix(l, ">"):
			quotes = true
		case claim.Read(l, false).Validated:
			return false
		case l != "":
			replies = true
		}
	}
	return quotes && replies
}

func hasEvidence(v *record.Validation) bool {
	return len(v.Binaries)+len(v.Resources)+len(v.Images)+len(v.Components) > 0 ||
		slices.ContainsFunc(v.Commands, func(c record.Command) bool { return c.Error != "" }) ||
		slices.ContainsFunc(v.Unread, func(u record.Unread) bool { return u.Kind != "" })
}

func addTitle(v *record.Validation, title string, lineNo int) {
	if title == "" {
		return
	}
	v.Title = title
	addClaims(v, claim.Title(title), record.OriginTitle, lineNo)
	for _, secret := range redact.Find(title, 0) {
		secret.Line = lineNo
		v.Secrets = append(v.Secrets, secret)
	}
}

func addClaims(v *record.Validation, claims []record.Claim, origin record.Origin, lineNo int) {
	for _, c := range claims {
		c.Line, c.Origin = lineNo, origin
		v.Claims = append(v.Claims, c)
	}
}

func expect(v *record.Validation, claims []record.Claim) { addClaims(v, claims, record.OriginFlag, 0) }
