package thread

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/recordjson"
)

type format int

const (
	notJSON format = iota // or kubectl's, which is part of a transcript
	githubJSON
	savedJSON
)

var githubKeys = ascii.NewSet("body title comments issue comment html_url issue_url total_count repository_url author assignees createdAt")

// sniff tells JSON of ours or GitHub's from the keys of its first object.
func sniff(head []byte) format {
	head = bytes.TrimLeft(head, " \t\r\n")
	if len(head) == 0 || head[0] != '{' && head[0] != '[' {
		return notJSON
	}
	if len(bytes.Trim(head, "[], \t\r\n")) == 0 && json.Valid(head) {
		return githubJSON // an export of nothing
	}
	dec := json.NewDecoder(bytes.NewReader(head))
	token, err := dec.Token()
	for err == nil && token == json.Delim('[') {
		token, err = dec.Token()
	}
	for token == json.Delim('{') && dec.More() {
		key, _ := dec.Token()
		name, _ := key.(string)
		var value json.RawMessage
		switch err := dec.Decode(&value); {
		case githubKeys[name]:
			return githubJSON
		case name == "schema" && bytes.HasPrefix(value, []byte(`"rvparse.`)):
			return savedJSON
		case err != nil || name == "apiVersion" || name == "kind":
			return notJSON
		}
	}
	return notJSON
}

func (s *Splitter) splitJSON(source string, f format, in *bufio.Reader, limit *limiter) error {
	var err error
	if f == savedJSON {
		for v, failure := range recordjson.Decode(in) {
			if err = failure; err != nil || s.stopped {
				break
			}
			s.emit(Post{Saved: &v})
			limit.nextText()
		}
	} else {
		err = s.splitGitHub(source, in, limit)
	}
	if _, malformed := errors.AsType[*json.SyntaxError](err); malformed || errors.Is(err, io.ErrUnexpectedEOF) {
		return fmt.Errorf("the JSON is broken or cut off (%w): save it again", err)
	}
	return err
}

// An entity is an issue, a comment, an event or a page of search results, in
// the names of gh or of the REST API.
type entity struct {
	Title     *string   `json:"title"`
	Body      string    `json:"body"`
	URL       string    `json:"url"`
	HTMLURL   string    `json:"html_url"`
	IssueURL  string    `json:"issue_url"`
	Number    int       `json:"number"`
	Author    account   `json:"author"`
	User      account   `json:"user"`
	CreatedAt time.Time `json:"createdAt"`
	Created   time.Time `json:"created_at"`
	Minimized bool      `json:"isMinimized"`
	Comments  comments  `json:"comments"`
	// Diff is a pull request's, which rvparse adds when it fetches one.
	Diff string `json:"diff"`

	Issue   *entity `json:"issue"`
	Comment *entity `json:"comment"`

	Items      []entity `json:"items"`
	TotalCount int      `json:"total_count"`
}

type account struct {
	Login string `json:"login"`
}

// comments is an array from gh, and a count, which says nothing, from REST.
type comments []entity

func (c *comments) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		return nil
	}
	return json.Unmarshal(data, (*[]entity)(c))
}

const (
	ghListCap     = 100 // comments of each issue that gh issue list keeps
	searchCap     = 1000
	mostHeldBytes = 64 << 20
)

// splitGitHub reads objects one at a time, however arrays and pages nest them.
func (s *Splitter) splitGitHub(source string, in *bufio.Reader, limit *limiter) error {
	dec := json.NewDecoder(in)
	depth, count := 0, 0
	for !s.stopped {
		if !dec.More() || nextByte(dec, in) == '[' {
			token, err := dec.Token()
			switch {
			case errors.Is(err, io.EOF) && depth == 0:
				return nil
			case errors.Is(err, io.EOF):
				return io.ErrUnexpectedEOF
			case err != nil:
				return err
			}
			depth += map[json.Token]int{json.Delim('['): 1, json.Delim(']'): -1}[token]
			continue
		}
		var e entity
		if err := dec.Decode(&e); err != nil {
			if _, mistyped := errors.AsType[*json.UnmarshalTypeError](err); !mistyped {
				return err
			}
			s.Fail(source, fmt.Errorf("item %d is no issue or comment: %w", count+1, err))
		}
		count++
		limit.nextText()
		s.splitEntity(fmt.Sprintf("%s#%d", source, cmp.Or(e.Number, count)), e, depth > 0)
	}
	return nil
}

// nextByte returns the first byte of the value that dec will read next.
func nextByte(dec *json.Decoder, in *bufio.Reader) byte {
	ahead, _ := in.Peek(in.Size() / 2)
	rest := io.MultiReader(dec.Buffered(), bytes.NewReader(ahead))
	var b [1]byte
	for {
		if _, err := io.ReadFull(rest, b[:]); err != nil || !bytes.ContainsAny(b[:], ", \t\r\n") {
			return b[0]
		}
	}
}

func (s *Splitter) splitEntity(source string, e entity, listed bool) {
	switch {
	case e.Issue != nil && e.Comment != nil: // an event is about its comment alone
		s.emit(e.Comment.post(source, e.Issue.post(source, Post{})))
	case e.Issue != nil:
		s.splitEntity(source, *e.Issue, false)
	case e.Items != nil:
		for _, item := range e.Items {
			s.splitEntity(source, item, false)
		}
		if e.TotalCount > searchCap {
			s.Fail(source, fmt.Errorf("search gives only the first %d of its %d results: narrow it", searchCap, e.TotalCount))
		}
	case e.Title != nil || e.Comments != nil:
		s.splitIssue(source, e, listed)
	default:
		s.joinComment(e.post(source, Post{}), e.IssueURL)
	}
}

func (s *Splitter) splitIssue(source string, e entity, listed bool) {
	issue := e.post(source, Post{})
	opening := issue
	if opening.Opening = true; e.Diff != "" {
		opening.Commit, opening.Text = true, issue.Title+"\n\n"+e.Body+"\n"+e.Diff
	}
	s.emit(opening)
	if e.HTMLURL != "" {
		if s.titles == nil {
			s.titles = map[string]string{}
		}
		s.titles[e.URL] = issue.Title
	}
	for i, comment := range e.Comments {
		s.emit(comment.post(fmt.Sprintf("%s/%d", source, i+1), issue))
	}
	if listed && len(e.Comments) == ghListCap {
		s.Fail(issue.Source, errors.New("gh issue list keeps only the first 100 comments of an issue: export this one with gh issue view"))
	}
}

// post returns e as a post of issue.
func (e entity) post(source string, issue Post) Post {
	p := Post{
		Title: issue.Title, Author: cmp.Or(e.Author.Login, e.User.Login), URL: cmp.Or(e.HTMLURL, e.URL),
		Time: cmp.Or(e.CreatedAt, e.Created).UTC(), Line: 1, Text: e.Body, Hidden: e.Minimized,
	}
	if e.Title != nil {
		p.Title = *e.Title
	}
	page, _, _ := strings.Cut(p.URL, "#")
	p.Source, p.Thread = cmp.Or(p.URL, source), cmp.Or(issue.Thread, page, e.IssueURL, source)
	return p
}

// joinComment gives a REST comment its issue's title. If that issue has not
// come yet the comment waits for it, as long as memory allows.
func (s *Splitter) joinComment(p Post, issueURL string) {
	title, known := s.titles[issueURL]
	if known || issueURL == "" {
		p.Title = title
		s.emit(p)
		return
	}
	p.Title = issueURL
	if s.waiting, s.held = append(s.waiting, p), s.held+len(p.Text); s.held > mostHeldBytes {
		s.Flush()
	}
}

// Flush yields the comments that waited for their issues. Call it after the
// last input.
func (s *Splitter) Flush() {
	for _, p := range s.waiting {
		p.Title = s.titles[p.Title]
		s.emit(p)
	}
	s.waiting, s.held = nil, 0
}
