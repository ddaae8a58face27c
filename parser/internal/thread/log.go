package thread

import (
	"bufio"
	"errors"
	"io"
	"strings"

	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/patch"
)

// splitLog yields each commit of git log -p or git format-patch as it ends.
func (s *Splitter) splitLog(source string, in *bufio.Reader, limit *limiter) error {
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
		if strings.Contains(raw, "commit") || strings.Contains(raw, "From") {
			// A message may quote a commit's first line, but indented.
			if l := line.New(strings.TrimSuffix(raw, "\n"), no); patch.Start(l.Words()) != "" && (margin < 0 || l.Indent() == margin) {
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
