package thread

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/rvparse/rvparse/internal/posted"
)

// Unwrap returns the posts that p stands for. A report in it gives one for each
// of its validations, with the evidence on the lines where it stands and the
// report's own words left blank. Text around a report stays, and is judged too.
func Unwrap(p Post) ([]Post, error) {
	if p.Commit || !strings.Contains(p.Text, posted.Marker) {
		return []Post{p}, nil
	}
	u := unwrapper{whole: p, post: p}
	for c := (cursor{text: p.Text, no: p.Line - 1}); c.next(); {
		if err := u.read(c); err != nil {
			return nil, fmt.Errorf("%s: line %d: %w", p.Source, c.no, err)
		}
	}
	if u.post.Report == nil { // a marker alone makes no report
		return []Post{p}, nil
	}
	if u.inReport {
		return nil, fmt.Errorf("%s: the report is cut off before its end: copy all of it", p.Source)
	}
	u.flush()
	return u.posts, nil
}

type unwrapper struct {
	whole, post Post
	posts       []Post
	text        strings.Builder

	inReport bool
	fence    string // the info string of the open fence
	inputs   strings.Builder
	notes    int // the gutter number at which the notes start, until it is met
}

func (u *unwrapper) read(c cursor) error {
	s, keep := c.line().Words(), !u.inReport
	number, _, guttered := strings.Cut(c.raw(), "│")
	switch {
	case guttered && u.fence == posted.EvidenceFence:
		keep = true
		words := strings.Fields("0 " + number)
		if n, _ := strconv.Atoi(words[len(words)-1]); u.notes > 0 && n >= u.notes {
			u.post.Report.Notes, u.notes = c.no, 0
		}
	case guttered && u.fence != posted.InputsFence:
	case strings.HasPrefix(s, posted.Marker):
		if s != posted.Begin {
			return errors.New("this report is in a newer format: upgrade rvparse")
		}
		u.inReport, keep = true, false
	case s == posted.End:
		u.inReport = false
	case u.inReport && strings.HasPrefix(s, "```"):
		if err := u.toggleFence(strings.TrimLeft(s, "`"), c.no); err != nil {
			return err
		}
	case u.fence == posted.InputsFence:
		u.inputs.WriteString(s)
	}
	if keep {
		u.text.WriteString(c.raw())
	}
	u.text.WriteByte('\n')
	return nil
}

func (u *unwrapper) toggleFence(info string, no int) error {
	closed := u.fence
	if u.fence = info; closed != posted.InputsFence {
		return nil
	}
	if u.post.Report != nil {
		u.flush()
		u.post.Line = no
	}
	inputs := new(posted.Inputs)
	if err := json.Unmarshal([]byte(u.inputs.String()), inputs); err != nil {
		return fmt.Errorf("the report's inputs were edited and cannot be read: %w", err)
	}
	u.inputs.Reset()
	u.post.Report, u.post.Commit, u.post.Opening = inputs, inputs.Patch, false
	u.notes, inputs.Notes = inputs.Notes, 0
	return nil
}

func (u *unwrapper) flush() {
	if u.post.Text = u.text.String(); len(u.posts) > 0 {
		// Each counted when the report was made, so none may replace another.
		u.post.Thread = u.whole.Thread + " #" + strconv.Itoa(len(u.posts)+1)
	}
	u.posts = append(u.posts, u.post)
	u.text.Reset()
}
