// Package thread splits an input into posts: plain text, what gh and the REST
// API print, git log -p, saved records and posted reports. It tells the format
// from the content.
package thread

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rvparse/rvparse/internal/posted"
	"github.com/rvparse/rvparse/parser/record"
)

// Limit is the most bytes in one text.
const Limit = 256 << 20

// ErrTooLarge is the error for a text past Limit.
var ErrTooLarge = errors.New("larger than the limit of 256 MiB for one text: split it, or list less")

// A Post is one comment, commit or piped text, not yet read.
type Post struct {
	Source, Title, Author, URL, Thread string
	Time                               time.Time

	TitleLine int // 0 where the title is not in the text
	Line      int // of Text's first line
	Text      string

	Opening bool // it opens its issue
	Hidden  bool // a moderator has minimised it
	Commit  bool

	Report *posted.Inputs     // set where Text is the evidence of a report
	Saved  *record.Validation // set in place of all else, for saved records
}

// A Splitter splits inputs. It joins the comments of one to the issues of
// another, since the REST API lists them apart.
type Splitter struct {
	// Whole applies Limit to each input, and not just to each text in it.
	Whole bool
	// Yield gets each post, or an error that does not end the input. It returns
	// false to stop.
	Yield func(Post, error) bool

	stopped bool
	titles  map[string]string // by issue
	waiting []Post            // comments whose issue has not come yet
	held    int               // the bytes in waiting
}

func (s *Splitter) emit(p Post) {
	s.stopped = s.stopped || !s.Yield(p, nil)
}

// Fail passes on an error of the named input.
func (s *Splitter) Fail(source string, err error) {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err // the path is the source
	}
	s.stopped = s.stopped || !s.Yield(Post{}, fmt.Errorf("%s: %w", source, err))
}

// Stopped reports whether Yield has returned false.
func (s *Splitter) Stopped() bool { return s.stopped }

// Split yields the posts of one input.
func (s *Splitter) Split(source string, r io.Reader) {
	size := sizeOf(r)
	limit := &limiter{r: decode(r, size), whole: s.Whole}
	in := bufio.NewReader(limit)
	head, err := in.Peek(in.Size())
	switch format, starts := sniff(head), logStarts(string(head)); {
	case err != nil && !errors.Is(err, io.EOF) && len(head) == 0:
	case format != notJSON:
		err = s.splitJSON(source, format, in, limit)
	case starts != nil:
		err = s.splitLog(source, in, limit, starts)
	default:
		var text string
		if text, err = readAll(in, size, err); err == nil {
			s.splitText(source, text)
		}
	}
	if err != nil {
		s.Fail(source, err)
	}
}

// ReadAll returns a whole text, in UTF-8 whatever its byte order mark says.
func ReadAll(r io.Reader) (string, error) {
	return readAll(&limiter{r: decode(r, 0)}, sizeOf(r), nil)
}

// decode reads r, a file of that size or a stream, in large pieces.
func decode(r io.Reader, size int) io.Reader {
	const piece = 1 << 16
	return transform.NewReader(bufio.NewReaderSize(r, min(cmp.Or(size, piece), piece)), unicode.BOMOverride(transform.Nop))
}

// readAll doubles its buffer, where io.Copy would grow it by a quarter and copy
// a large listing many times over. earlier is the error of a read before it.
func readAll(r io.Reader, expected int, earlier error) (string, error) {
	if earlier != nil && !errors.Is(earlier, io.EOF) {
		return "", earlier
	}
	if expected > Limit*2 { // even UTF-16 would not fit
		return "", ErrTooLarge
	}
	var text strings.Builder
	text.Grow(min(expected, Limit))
	var chunk [4096]byte
	for {
		n, err := r.Read(chunk[:])
		text.Grow(n)
		text.Write(chunk[:n])
		if errors.Is(err, io.EOF) {
			return text.String(), nil
		} else if err != nil {
			return "", err
		}
	}
}

// sizeOf returns the length of a file, or 0.
func sizeOf(r io.Reader) int {
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil {
			return int(info.Size())
		}
	}
	return 0
}

// A limiter fails once more than Limit bytes have passed since the last text began.
type limiter struct {
	r     io.Reader
	read  int
	whole bool
}

func (l *limiter) Read(p []byte) (int, error) {
	n, err := l.r.Read(p)
	if l.read += n; l.read > Limit {
		return 0, ErrTooLarge
	}
	return n, err
}

func (l *limiter) nextText() {
	if !l.whole {
		l.read = 0
	}
}
