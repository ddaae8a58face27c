package parser

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/rvparse/rvparse/internal/posted"
	"github.com/rvparse/rvparse/internal/redact"
	"github.com/rvparse/rvparse/internal/spare"
	"github.com/rvparse/rvparse/parser/internal/claim"
	"github.com/rvparse/rvparse/parser/internal/ledger"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/patch"
	"github.com/rvparse/rvparse/parser/internal/thread"
	"github.com/rvparse/rvparse/parser/internal/transcript"
	"github.com/rvparse/rvparse/parser/record"
)

// read returns the validations of a post: one, unless it is a report of several.
func read(post thread.Post, opts Options) ([]record.Validation, error) {
	if post.Saved != nil {
		v := readSaved(*post.Saved, opts)
		err := addNotesToSaved(&v, opts)
		return []record.Validation{v}, err
	}
	posts, err := thread.Unwrap(post)
	validations := make([]record.Validation, len(posts))
	for i, p := range posts {
		readWithNotes(&validations[i], p, opts)
	}
	return validations, err
}

// readSaved adds the claims of opts to saved records.
func readSaved(v record.Validation, opts Options) record.Validation {
	if v.Patch {
		addCommitTitle(&v, opts.Title)
	} else if opts.Title != "" {
		v.Claims = slices.DeleteFunc(v.Claims, func(c record.Claim) bool { return c.Origin == record.OriginTitle })
		addTitle(&v, opts.Title, 0)
	}
	addClaims(&v, opts.Expect, record.OriginFlag, 0)
	return v
}

// usualLines is enough for most comments.
const usualLines = 256

var lineBuffers spare.Pool[[usualLines]line.Line]

// readPost overwrites v with the records of p.
func readPost(v *record.Validation, p thread.Post, opts Options) {
	*v = record.Validation{Source: p.Source, Author: p.Author, URL: p.URL, Thread: p.Thread, Time: p.Time, Line: p.Line}
	v.Issue = p.Issue
	now := cmp.Or(p.Time, opts.Now).UTC().Truncate(time.Second)
	buffer := lineBuffers.Borrow()
	defer lineBuffers.Return(buffer)
	var lines []line.Line
	lines, v.Text = line.SplitInto(buffer[:], p.Text, p.Line)
	if p.Report != nil {
		restoreInputs(v, p.Report)
		now = cmp.Or(p.Report.AsOf, now)
	}
	if !p.Commit {
		lines = append(lines, addNotes(v, opts.Notes)...)
	}
	v.Secrets = redact.Find(v.Text, p.Line)
	addClaims(v, opts.Expect, record.OriginFlag, 0)
	if p.Commit {
		readCommit(v, lines, opts.Title)
		return
	}
	addTitles(v, p, opts.Title)
	validated := readTexts(v, p, lines, now)
	classify(v, p, validated)
}

// readTexts reads the post, its notes and its body as texts of their own, so that
// no fence or heading of one runs on into the next. It reports whether the words
// claim a validation.
func readTexts(v *record.Validation, p thread.Post, lines []line.Line, now time.Time) bool {
	v.BodyLine = p.BodyLine
	lines, body := cutAt(lines, p.BodyLine)
	var before, afterBefore []line.Line
	if p.Report != nil && p.Report.Before.First > 0 {
		lines, before = cutAt(lines, p.Report.Before.First)
		before, afterBefore = cutAt(before, p.Report.Before.Last+1)
	}
	own, notes := cutAt(lines, v.NotesLine)
	validated := transcript.Read(v, now, own, notes, afterBefore, body)
	readBefore(v, before, now)
	return validated
}

// restoreInputs gives v what a report's verdict rested on besides its evidence.
func restoreInputs(v *record.Validation, inputs *posted.Inputs) {
	v.Terms = inputs.Terms
	v.Abridged = inputs.Abridged
	v.Written = inputs.Written
	v.History = inputs.History
	v.NotesLine = inputs.Notes
	addClaims(v, inputs.Expect, record.OriginFlag, 0)
}

// addNotes puts notes below v's text, after a blank line, and returns their lines.
func addNotes(v *record.Validation, notes string) []line.Line {
	if strings.TrimSpace(notes) == "" {
		return nil
	}
	start := v.Line + strings.Count(v.Text, "\n") + len("\n\n")
	lines, text := line.Split(notes, start)
	v.Text += "\n\n" + text
	v.NotesLine = cmp.Or(v.NotesLine, start)
	return lines
}

// cutAt cuts lines before the one with that number, or not at all if it is 0.
func cutAt(lines []line.Line, lineNo int) (before, from []line.Line) {
	if lineNo == 0 {
		return lines, nil
	}
	i, _ := slices.BinarySearchFunc(lines, lineNo, func(l line.Line, no int) int { return l.No - no })
	return lines[:i], lines[i:]
}

func readCommit(v *record.Validation, lines []line.Line, title string) {
	patch.Read(v, lines)
	accountForCommit(v, lines)
	v.Chatter = len(v.Claims) == 0 && len(v.Changes) == 0
	addCommitTitle(v, title)
}

// addCommitTitle adds the claims of a given title to those of a commit's own
// message, in place of any title given earlier.
func addCommitTitle(v *record.Validation, title string) {
	if title == "" {
		return
	}
	wasGiven := func(c record.Claim) bool { return c.Origin == record.OriginTitle && c.Line == 0 }
	v.Claims = slices.DeleteFunc(v.Claims, wasGiven)
	v.Title = cmp.Or(v.Title, title)
	addClaims(v, claim.Subject(title), record.OriginTitle, 0)
	v.Chatter = v.Chatter && len(v.Claims) == 0
}

// accountForCommit records as context the lines of the message that make no
// claim, and those of the diff that show no version.
func accountForCommit(v *record.Validation, lines []line.Line) {
	recorded := map[int]bool{}
	for _, c := range v.Claims {
		recorded[c.Line] = true
	}
	for _, c := range slices.Concat(v.Changes, v.Pins) {
		recorded[c.Line] = true
	}
	uses := ledger.New(v, lines)
	use := ledger.Prose
	for i, l := range lines {
		if use == ledger.Prose && startsDiff(lines[i:]) {
			use = ledger.Detail
		}
		if recorded[l.No] {
			uses.EnterLine(i, ledger.Recorded)
		} else {
			uses.EnterLine(i, use)
		}
	}
	uses.Close()
}

func startsDiff(lines []line.Line) bool {
	return len(lines) > 1 && patch.DiffStarts(lines[0].Words(), lines[1].Words())
}

// addTitles adds the post's title or the one given in its place, and the one
// that a report in it was judged by.
func addTitles(v *record.Validation, p thread.Post, given string) {
	title, lineNo := p.Title, p.TitleLine
	if given != "" {
		title, lineNo = given, 0
	}
	if p.Report != nil && p.Report.Title != title {
		addTitle(v, p.Report.Title, 0)
	}
	addTitle(v, title, lineNo)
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
		c.Line = lineNo
		c.Origin = origin
		v.Claims = append(v.Claims, c)
	}
}
