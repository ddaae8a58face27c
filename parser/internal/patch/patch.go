// Package patch reads a commit: the claims of its message and the versions
// that its diff changes.
//
// Hunk counts are never trusted, since a diff copied from a web page has lost
// its indentation and blank lines. There an unchanged list item looks removed,
// so a "-" line counts only when it pairs with a "+".
package patch

import (
	"cmp"
	"mime"
	"net/mail"
	"strings"
	"time"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/internal/claim"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/record"
)

// Start returns the hash on the first line of a commit in git log or git
// format-patch, or "" if s is no such line.
func Start(s string) string {
	rest, ok := strings.CutPrefix(s, "commit ")
	if !ok {
		if rest, ok = strings.CutPrefix(s, "From "); !ok || !strings.HasSuffix(s, " 2001") {
			return ""
		}
	}
	hash, after, _ := strings.Cut(rest, " ")
	if version.IsCommit(hash) && (after == "" || after[0] == '(' || s[0] == 'F') {
		return hash
	}
	return ""
}

// Oneline cuts the first line of a commit in git log --oneline. hash is "" if s
// is no such line.
func Oneline(s string) (hash, subject string) {
	hash, subject, _ = strings.Cut(s, " ")
	if subject == "" || !version.IsCommit(hash) {
		return "", ""
	}
	if _, rest, decorated := strings.Cut(subject, ") "); decorated && ascii.HasAnyPrefix(subject, "(HEAD", "(tag: ", "(origin/") {
		subject = rest
	}
	return hash, subject
}

// DiffStarts reports whether s, above next, is the first line of a file's diff.
func DiffStarts(s, next string) bool {
	return ascii.HasAnyPrefix(s, "diff --git ", "diff --cc ") || strings.HasPrefix(s, "--- ") && strings.HasPrefix(next, "+++ ")
}

// Read adds the records of one commit to v.
func Read(v *record.Validation, lines []line.Line) {
	v.Patch = true
	end := 0
	for end < len(lines) && !DiffStarts(lines[end].Words(), lines[min(end+1, len(lines)-1)].Words()) {
		end++
	}
	readMessage(v, readHeaders(v, lines[:end]))
	readDiff(v, lines[end:])
}

var (
	gitHeaders = ascii.NewSet(`Author From Date AuthorDate Commit CommitDate Merge Subject
		MIME-Version Content-Type Content-Transfer-Encoding`)
	dateLayouts = []string{"Mon Jan 2 15:04:05 2006 -0700", "Mon, 2 Jan 2006 15:04:05 -0700", "2006-01-02 15:04:05 -0700", time.RFC3339}
)

// readHeaders reads what git puts above a message, and returns the message
// with its subject on one line.
func readHeaders(v *record.Validation, lines []line.Line) []line.Line {
	var subject []line.Line
	for ; len(lines) > 0; lines = lines[1:] {
		l := lines[0]
		key, value, _ := line.Field(l.Words())
		short, rest := Oneline(l.Words())
		switch hash := Start(l.Words()); {
		case hash != "":
			v.Source += "@" + hash[:min(len(hash), 12)]
		case ascii.HasAnyPrefix(l.Body(), "```", "$ ") && subject == nil:
		case len(lines) == 1 && subject == nil && short != "":
			v.Source += "@" + short[:min(len(short), 12)]
			return []line.Line{l.With(rest)}
		case len(subject) > 0 && l.Indent() > subject[0].Indent() && l.Follows(subject[0]): // a folded header
			subject[0] = subject[0].With(subject[0].Text + " " + l.Words())
		case !gitHeaders[key]:
			return append(subject, lines...)
		case key == "Subject":
			subject = []line.Line{l.With(l.Text[:l.Indent()] + value)}
		case key == "Author" || key == "From":
			name, _, _ := strings.Cut(value, " <")
			if address, err := mail.ParseAddress(value); err == nil {
				name = cmp.Or(address.Name, name)
			}
			v.Author = name
		case key == "Date" || key == "AuthorDate":
			for _, layout := range dateLayouts {
				if t, err := time.Parse(layout, value); err == nil {
					v.Time = t.UTC()
				}
			}
		}
	}
	return subject
}

// messageEnds start what follows a message: a diffstat, a bot's trailer, or
// the upstream release notes that a bot quotes.
var messageEnds = []string{"---", "updated-dependencies:", "<details>"}

func readMessage(v *record.Validation, lines []line.Line) {
	if len(lines) == 0 {
		return
	}
	v.Title = lines[0].Words()
	if decoded, err := new(mime.WordDecoder).DecodeHeader(v.Title); err == nil {
		v.Title = decoded
	}
	if tag, rest, ok := strings.Cut(v.Title, "] "); ok && strings.HasPrefix(tag, "[PATCH") {
		v.Title = rest
	}
	if strings.Contains(v.Title, `Revert "`) {
		return // what it quotes is being undone
	}
	add := func(l line.Line, origin record.Origin, claims []record.Claim) {
		for _, c := range claims {
			c.Line, c.Origin = l.No, origin
			v.Claims = append(v.Claims, c)
		}
	}
	add(lines[0], record.OriginTitle, claim.Subject(v.Title))
	for _, l := range lines[1:] {
		s := l.Words()
		if ascii.HasAnyPrefix(s, messageEnds...) && (s[0] != '-' || s == "---") {
			return
		}
		key, _, _ := line.Field(s)
		trailer := ascii.Upper.Starts(key) && ascii.HasAnySuffix(key, "-by", "-Id") || ascii.HasAnyPrefix(key, "Related-", "Fixes", "Closes", "Ref")
		if !trailer && ascii.Digit.Any(s) && !strings.Contains(s, `Revert "`) {
			add(l, record.OriginBody, claim.Body(s))
		}
	}
}
