package thread

import (
	"errors"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// split returns the posts and the errors of inputs that are all named "in".
func split(inputs ...string) ([]Post, error) {
	var posts []Post
	var failures error
	s := Splitter{Yield: func(p Post, err error) bool {
		if err == nil {
			posts = append(posts, p)
		}
		failures = errors.Join(failures, err)
		return true
	}}
	for _, text := range inputs {
		s.Split("in", strings.NewReader(text))
	}
	s.Flush()
	return posts, failures
}

type splitCase struct {
	name, input string
	want        []Post
}

// checkSplit compares all of each post but where it is from.
func checkSplit(t *testing.T, cases []splitCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			got, err := split(c.input)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(c.want, got, cmpopts.IgnoreFields(Post{}, "Issue", "Source", "Thread", "URL")); diff != "" {
				t.Errorf("posts (-want +got):\n%s", diff)
			}
		})
	}
}

// whole is the case of an input that is one post, unchanged.
func whole(name, input string) splitCase {
	return splitCase{name, input, []Post{{Line: 1, Text: input}}}
}

func TestSplitText(t *testing.T) {
	t.Parallel()
	const title = "[Release-1.30] Fix DNS"
	checkSplit(t, []splitCase{
		whole("empty", ""),
		whole("a statement is no title", "Validated on v1.30.4+rke2r1\n\nok\n"),
		whole("a handle in a fence", "x\n```\n\n[ann]\n```\n"),
		whole("a handle in a fence of tildes", "x\n~~~\n```\n\n[ann]\n~~~\n"),
		whole("the labels of nodes", "[server]\nx\n\n[Agent-2]\ny\n"),
		whole("the labels of systems", "[ubuntu]\nx\n\n[sles15]\ny\n"),
		{"a title that names a failure", "Restore still fails\n\nValidated on master\n", []Post{
			{Title: "Restore still fails", TitleLine: 1, Line: 2, Text: "\nValidated on master\n"},
		}},
		{"a title that is an error", "panic: nil map\n\nValidated on master\n", []Post{
			{Title: "panic: nil map", TitleLine: 1, Line: 2, Text: "\nValidated on master\n"},
		}},
		whole("a verdict above a build", "Validation failed\n\nValidated on master\n"),
		whole("a verdict in free words", "The PR made it worse\n\n$ kubectl get pods\n"),
		whole("a failure above a test", "Restore still fails\n\nTested on master\n"),
		whole("a section of an INI file", "x\n\n[registry]\nmirror = y\n"),
		whole("kubectl's JSON", `{"apiVersion": "v1", "kind": "Pod"}`),
		{"UTF-16", "\xff\xfeo\x00k\x00", []Post{{Line: 1, Text: "ok"}}},
		{"CR alone", "a\rb", []Post{{Line: 1, Text: "a\nb"}}},
		{"a title", title + "\n\nok\n", []Post{{Title: title, TitleLine: 1, Line: 2, Text: "\nok\n"}}},
		{"handles", title + "\n\n[ann]\nbug\n\n[@ci[bot]]\nok\n", []Post{
			{Title: title, TitleLine: 1, Author: "ann", Line: 4, Text: "bug\n\n", Opening: true},
			{Title: title, TitleLine: 1, Author: "ci[bot]", Line: 7, Text: "ok\n"},
		}},
	})
}

func TestSplitGH(t *testing.T) {
	t.Parallel()
	comment := func(status string) string {
		return "author:\tbob\nassociation:\tmember\nstatus:\t" + status + "\n--\na\n--\nb\n"
	}
	checkSplit(t, []splitCase{
		{"an issue and a comment", "title:\tT\nstate:\tOPEN\nauthor:\tann (Ann)\n--\nbug\n" + comment("none"), []Post{
			{Title: "T", TitleLine: 1, Author: "ann", Line: 5, Text: "bug\n", Opening: true},
			{Title: "T", TitleLine: 1, Author: "bob", Line: 10, Text: "a\n--\nb\n"},
		}},
		{"a header that has lost its end", "author:\tbob\nassociation:\tmember\nNot fixed\n", []Post{
			{Author: "bob", Line: 3, Text: "Not fixed\n"},
		}},
		{"minimized", comment("outdated"), []Post{{Author: "bob", Line: 5, Text: "a\n--\nb\n", Hidden: true}}},
		{"a review", comment("changes requested"), []Post{{Author: "bob", Line: 5, Text: "a\n--\nb\n"}}},
	})
}

func TestSplitGitHubJSON(t *testing.T) {
	t.Parallel()
	checkSplit(t, []splitCase{
		{"an export of nothing", "[[], []]", nil},
		{
			"gh issue view",
			`{"title": "T", "body": "bug", "comments": [
				{"author": {"login": "ann"}, "body": "ok", "createdAt": "2025-01-02T01:00:00+01:00",
				 "isMinimized": true}]}`,
			[]Post{
				{Title: "T", Line: 1, Text: "bug", Opening: true},
				{
					Title: "T", Author: "ann", Time: time.Date(2025, 1, 2, 0, 0, 0, 0, time.UTC),
					Line: 1, Text: "ok", Hidden: true,
				},
			},
		},
		{
			"pages", `[[{"body": "a"}], [{"body": "b"}]] {"body": "c"}`,
			[]Post{{Line: 1, Text: "a"}, {Line: 1, Text: "b"}, {Line: 1, Text: "c"}},
		},
		{
			"an event", `{"issue": {"title": "T", "body": "bug"}, "comment": {"body": "ok", "user": {"login": "ann"}}}`,
			[]Post{{Title: "T", Author: "ann", Line: 1, Text: "ok"}},
		},
		{
			"an edit's old body comes first",
			`{"changes": {"body": {"from": "` + strings.Repeat("x", 1<<17) + `"}},
			  "comment": {"body": "ok"}, "issue": {}}`,
			[]Post{{Line: 1, Text: "ok"}},
		},
		{"an empty page comes first", `[[], [{"body": "a"}]]`, []Post{{Line: 1, Text: "a"}}},
		{
			"minimized over REST", `[{"body": "a", "minimized": null}, {"body": "b", "minimized": {"reason": null}}]`,
			[]Post{{Line: 1, Text: "a"}, {Line: 1, Text: "b", Hidden: true}},
		},
		{
			"a pull request", `{"title": "T", "body": "why", "diff": "D"}`,
			[]Post{{Title: "T", Line: 1, Text: "T\n\nwhy\nD", Opening: true, Commit: true}},
		},
	})
}

func TestDetectJSONInAnyOrder(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, one, other string
		want             jsonFormat
	}{
		{"saved records", `"title": "T"`, `"schema": "rvparse.records/v1"`, savedJSON},
		{"Kubernetes", `"body": "x"`, `"apiVersion": "v1"`, notJSON},
		{"GitHub", `"kind": "x"`, `"comment": {}`, githubJSON},
		{"a key below the top", `"a": {"body": "x"}`, `"b": 1`, notJSON},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, keys := range []string{c.one + "," + c.other, c.other + "," + c.one} {
				if got := detectJSON(strings.NewReader("{" + keys + "}")); got != c.want {
					t.Errorf("format of {%s} = %d, want %d", keys, got, c.want)
				}
			}
		})
	}
}

func TestCommentWaitsForItsIssue(t *testing.T) {
	t.Parallel()
	posts, err := split(
		`[{"body": "ok", "issue_url": "api/1", "html_url": "page/1#issuecomment-2"}]`,
		`[{"title": "T", "url": "api/1", "html_url": "page/1", "comments": 1}]`,
	)
	if err != nil || len(posts) != 2 {
		t.Fatalf("got %+v, %v", posts, err)
	}
	if comment := posts[1]; comment.Title != "T" || comment.Thread != posts[0].Thread {
		t.Errorf("%+v is not joined to %+v", comment, posts[0])
	}
}

func TestSplitErrors(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ name, input, want string }{
		{"an open array", `[{"body": "a"}`, "cut off"},
		{"a last comma", `[{"body": "a"},`, "cut off"},
		{"a stray item", `[{"body": "a"}, 7]`, "item 2 is no issue or comment"},
		{"kubectl's JSON behind an issue", `{"title": "a"} {"apiVersion": "v1"}`, "item 2 is no issue or comment"},
		{"an error behind a page", `[{"body": "a"}] {"documentation_url": "x"}`, "item 2 is no issue or comment"},
		{"a broken export below its command", "```\n$ gh issue list\n" + `[{"body": "a", "comments": [` + "\n```", "cut off"},
		{"search's cap", `{"total_count": 1001, "items": []}`, "first 1000 of its 1001"},
		{"gh issue list's cap", `[{"comments": [` + strings.Repeat("{},", ghListCap-1) + `{}]}]`, "first 100 comments"},
		{"a report is no records", `{"schema": "rvparse.report/v1"}`, "save it with rvparse parse"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if _, err := split(c.input); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("error = %v, want %q", err, c.want)
			}
		})
	}
}

func TestReadErrorIsPassedOn(t *testing.T) {
	t.Parallel()
	want := errors.New("bad disk")
	var got error
	s := Splitter{Yield: func(_ Post, err error) bool {
		got = err
		return false
	}}
	s.Split("in", iotest.ErrReader(want))
	if !errors.Is(got, want) || !s.Stopped() {
		t.Errorf("error = %v, stopped = %t", got, s.Stopped())
	}
}

func TestLimiter(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name  string
		whole bool
		want  error
	}{
		{"each text has its own limit", false, nil},
		{"a whole input has one", true, ErrTooLarge},
	} {
		t.Run(c.name, func(t *testing.T) {
			l := &limiter{r: strings.NewReader("x"), read: Limit, whole: c.whole}
			l.nextText()
			if _, err := readText(l, 0); !errors.Is(err, c.want) {
				t.Errorf("error = %v, want %v", err, c.want)
			}
		})
	}
}

func TestSplitCommits(t *testing.T) {
	t.Parallel()
	const (
		diff    = "diff --git a/f b/f\n@@ -1 +1 @@\n-a\n+b\n"
		quoting = "commit 1a2b3c4d\n\n    commit 5e6f7a8b\n"
		mail    = "From 1a2b3c4d Mon Sep 17 00:00:00 2001\nSubject: One\n\n"
		plain   = "commit 5e6f7a8b\n\n    Two\n"
	)
	checkSplit(t, []splitCase{
		{"a log", quoting + plain, []Post{{Line: 1, Text: quoting, Commit: true}, {Line: 4, Text: plain, Commit: true}}},
		{"a mail that quotes a log", mail + plain, []Post{{Line: 1, Text: mail + plain, Commit: true}}},
		{"--oneline", "1a2b3c4 One\n5e6f7a8 Two\n" + diff, []Post{
			{Line: 1, Text: "1a2b3c4 One\n", Commit: true},
			{Line: 2, Text: "5e6f7a8 Two\n" + diff, Commit: true},
		}},
		{
			"--graph",
			"*   commit 1a2b3c4d\n|\\  Merge: a b\n| |     * commit 5e6f7a8b\n| * commit 5e6f7a8b\n|/  \n|   - a\n",
			[]Post{
				{Line: 1, Text: "commit 1a2b3c4d\nMerge: a b\n    * commit 5e6f7a8b\n", Commit: true},
				{Line: 4, Text: "commit 5e6f7a8b\n\n- a\n", Commit: true},
			},
		},
		{"--oneline --stat", "1a2b3c4 One\n f | 2 +-\n5e6f7a8 Two\n", []Post{
			{Line: 1, Text: "1a2b3c4 One\n f | 2 +-\n", Commit: true},
			{Line: 3, Text: "5e6f7a8 Two\n", Commit: true},
		}},
		whole("a list of commits", "* 1a2b3c4 One\n* 5e6f7a8 Two\n"),
		{"from the web", "Bump x\n" + diff, []Post{{Line: 1, Text: "Bump x\n" + diff, Commit: true}}},
		whole("a comment that quotes a diff", "Validated on v1.30.4+rke2r1\n"+diff),
		whole("a commit and then a cluster", plain+diff+"NAME   STATUS\nn1     Ready\n"),
		whole("a commit and then a workload", plain+diff+"NAME   READY\nweb    0/1\n"),
		whole("a commit and then a grepped row", plain+diff+"web-1   0/1   Error   0   5m\n"),
		whole("a commit with no diff and then a cluster", plain+"NAME   STATUS\nn1     Ready\n"),
		{"a mail that quotes a listing", mail + "NAME   STATUS\n" + diff, []Post{
			{Line: 1, Text: mail + "NAME   STATUS\n" + diff, Commit: true},
		}},
	})
}
