package thread

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/patch"
)

// logStarts returns how to tell the first line of each commit, if head is the
// top of a log, and nil if it is not.
func logStarts(head string) func(raw string) bool {
	oneline := false
	for l := range line.All(head, 1) {
		switch {
		case oneline && patch.DiffStarts(l.Words(), ""):
			return startsOneline
		case startsOneline(l.Text):
			oneline = true
		case !oneline && startsCommit(l.Text):
			return startsCommit
		case !strings.HasPrefix(l.Body(), "$ git"):
			return nil
		}
	}
	return nil
}

func startsCommit(raw string) bool {
	return ascii.ContainsAny(raw, "commit", "From") && patch.Start(line.New(raw, 0).Words()) != ""
}

func startsOneline(raw string) bool {
	hash, _ := patch.Oneline(line.New(raw, 0).Words())
	return hash != ""
}

// splitLog yields each commit of git log -p or git format-patch as it ends.
func (s *Splitter) splitLog(source string, in *bufio.Reader, limit *limiter, starts func(string) bool) error {
	var text strings.Builder
	start, margin := 1, -1
	flush := func() {
		s.emit(Post{Source: source, Line: start, Text: text.String(), Commit: !showsCluster(text.String())})
		text.Reset()
		limit.nextText()
	}
	for no := 1; !s.stopped; no++ {
		raw, err := in.ReadString('\n')
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if first := strings.TrimSuffix(raw, "\n"); starts(first) {
			// A message may quote a commit's first line, but indented.
			if l := line.New(first, no); margin < 0 || l.Indent() == margin {
				if margin >= 0 {
					flush()
					start = no
				}
				margin = l.Indent()
			}
		}
		text.Grow(len(raw))
		if text.WriteString(raw); err != nil {
			flush()
			break
		}
	}
	return nil
}

// showsCluster reports whether kubectl's output follows a commit, as it does
// after `{ git show; kubectl get pods; }`. No line of a commit starts so.
func showsCluster(text string) bool {
	for _, header := range []string{"\nNAME  ", "\nNAMESPACE  "} {
		if _, rest, ok := strings.Cut(text, header); ok {
			if columns, _, _ := strings.Cut(rest, "\n"); strings.Contains(columns, "STATUS") && strings.Contains(text, "\ndiff --git") {
				return true
			}
		}
	}
	return false
}
