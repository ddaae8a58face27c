package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rvparse/rvparse/internal/kubetest"
	"github.com/rvparse/rvparse/internal/posted"
)

const issue101 = "example/distro#101"

func mockWithIssue(t *testing.T) (m *mock, session string) {
	t.Helper()
	m = newMock(t)
	m.addIssue("[Release-1.30] - Rotate the serving certificate")
	return m, read(t, examples+"session.txt")
}

func TestPostKeepsOneCommentForEachReleaseLine(t *testing.T) {
	t.Parallel()
	m, session := mockWithIssue(t)
	forged := offline().run(t, session).stdout
	for _, body := range []string{"first", forged, "third"} { // so that ours is on a later page
		m.addComment(101, "qa-2", body, time.Now())
	}
	older := strings.ReplaceAll(session, "v1.30.5", "v1.29.9")
	for _, step := range []struct {
		name, stdin            string
		flags                  []string
		code, comments, writes int
		id                     string
	}{
		{"first", session, nil, exitOK, 4, 1, "9004"},
		{"unchanged", session, nil, exitOK, 4, 1, "9004"},
		{"changed", strings.Replace(session, "2/2     Running", "1/2     Running", 1), nil, exitFail, 4, 2, "9004"},
		{"another line, which the title contradicts", older, nil, exitFail, 5, 3, "9005"},
		{"a second OS", `PRETTY_NAME="SLES 15"` + "\n" + session, []string{"--new"}, exitOK, 6, 4, "9006"},
		{"that OS again", `PRETTY_NAME="SLES 15"` + "\n\n" + session, nil, exitOK, 6, 5, "9006"},
		{"the first OS again", session, nil, exitOK, 6, 6, "9004"},
		{"too large for a comment", session + kubetest.Listing(5000), nil, exitFail, 6, 7, "9004"},
	} {
		got := m.env().run(t, step.stdin, append([]string{"post", issue101}, step.flags...)...)
		if want := "https://github.com/example/distro/issues/101#issuecomment-" + step.id + "\n"; got.code != step.code || got.stdout != want ||
			len(m.comments) != step.comments || m.writes() != step.writes {
			t.Fatalf("%s: %+v, %d comments, %d writes; want %+v", step.name, got, len(m.comments), m.writes(), step)
		}
	}
	if m.comments[1].Body != forged {
		t.Error("another person's comment was changed")
	}
	if !strings.Contains(m.comments[3].Body, "Branch `1.30`") {
		t.Error("the issue's title was not judged")
	}
}

func TestPostWritesNothing(t *testing.T) {
	t.Parallel()
	m, session := mockWithIssue(t)
	m.token = ""
	for name, c := range map[string]struct {
		stdin, flag string
		code        int
		said        string
	}{
		"dry run":      {session, "--dry-run", exitOK, ""},
		"inconclusive": {"Looks good to me.", "--new", exitInconclusive, "not posted"},
		"no token":     {session, "--new", exitTrouble, "set GH_TOKEN"},
	} {
		got := m.env().run(t, c.stdin, "post", issue101, c.flag)
		if got.code != c.code || !strings.HasPrefix(got.stdout, posted.Begin) || !strings.Contains(got.stderr, c.said) || m.writes() > 0 {
			t.Errorf("%s: %+v after %d writes", name, got, m.writes())
		}
	}
}

// A faultCase makes the mock fail the first requests that match.
type faultCase struct {
	name, request string
	times, status int
	header        []string
	lands         bool // the request takes effect all the same
	hangs         bool

	said     string // empty where posting must succeed
	comments int
	waits    []time.Duration
}

func (c faultCase) install(m *mock) {
	m.fault = func(w http.ResponseWriter, r *http.Request, next http.Handler) bool {
		m.mu.Lock()
		hit := strings.HasPrefix(r.Method+" "+r.URL.Path+"$", c.request) && c.times > 0
		if hit {
			c.times--
		}
		m.mu.Unlock()
		if hit && c.lands {
			next.ServeHTTP(httptest.NewRecorder(), r)
		}
		if hit && c.hangs {
			_, _ = io.Copy(io.Discard, r.Body) // or the server would not notice the client leave
			<-r.Context().Done()
		} else if hit {
			for pair := range slices.Chunk(c.header, 2) {
				w.Header().Set(pair[0], pair[1])
			}
			refuse(w, c.status, "refused "+r.Header.Get("Authorization"))
		}
		return hit
	}
}

func TestPostFaults(t *testing.T) {
	t.Parallel()
	const (
		get, list, create = "GET /repos/example/distro/issues/101$", "GET /repos/example/distro/issues/101/comments", "POST /repos"
		always            = 99
		s                 = time.Second
	)
	inAnHour := strconv.FormatInt(time.Now().Add(time.Hour).Unix(), 10)
	for _, c := range []faultCase{
		{name: "401", request: get, times: always, status: 401, said: "renew it"},
		{name: "403", request: create, times: always, status: 403, said: "write access"},
		{name: "404", request: get, times: always, status: 404, said: "private"},
		{name: "410", request: get, times: always, status: 410, said: "deleted"},
		{name: "422", request: create, times: always, status: 422, said: "invalid"},
		{name: "200 on create", request: create, times: always, status: 200, said: "not 201"},
		{name: "moved while posting", request: create, times: always, status: 301, header: []string{"Location", "/user"}, said: "transferred"},
		{name: "listing fails", request: list, times: always, status: 500, said: "server error", waits: []time.Duration{s, 2 * s}},
		{name: "limit spent", request: get, times: always, status: 403, header: []string{"X-RateLimit-Remaining", "0", "X-RateLimit-Reset", inAnHour}, said: "rate limit"},
		{name: "no answer", request: create, times: always, hangs: true, said: "in time", waits: []time.Duration{s}},

		{name: "Actions token", request: "GET /user", times: always, status: 403, comments: 1},
		{name: "retry-after", request: create, times: 1, status: 403, header: []string{"Retry-After", "7"}, comments: 1, waits: []time.Duration{7 * s}},
		{name: "limit with no headers", request: get, times: 2, status: 429, comments: 1, waits: []time.Duration{60 * s, 120 * s}},
		{name: "server error", request: create, times: 1, status: 502, comments: 1, waits: []time.Duration{s}},
		{name: "server error after posting", request: create, times: 1, status: 502, lands: true, comments: 1, waits: []time.Duration{s}},
		{name: "no answer after posting", request: create, times: 1, lands: true, hangs: true, comments: 1, waits: []time.Duration{s}},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			m, session := mockWithIssue(t)
			c.install(m)
			e := m.env()
			if c.hangs {
				e.github.Timeout = 2 * s
			}
			got := e.run(t, session, "post", issue101)
			want, output := exitOK, "https://github.com/"
			if c.said != "" {
				want, output = exitTrouble, posted.Begin
			}
			m.mu.Lock()
			defer m.mu.Unlock()
			if got.code != want || !strings.HasPrefix(got.stdout, output) || !strings.Contains(got.stderr, c.said) || strings.Contains(got.stderr, testToken) ||
				len(m.comments) != c.comments || !slices.Equal(m.waits, c.waits) {
				t.Errorf("exit %d, %d comments, waits %v, stderr %q", got.code, len(m.comments), m.waits, got.stderr)
			}
		})
	}
}

func TestPostFollowsATransferredIssue(t *testing.T) {
	t.Parallel()
	m, session := mockWithIssue(t)
	if got := m.env().run(t, session, "post", "old/name#7"); got.code != exitOK || len(m.comments) != 1 || m.writes() != 1 {
		t.Errorf("%+v after %q", got, m.requests)
	}
}

func TestGitHubInputs(t *testing.T) {
	t.Parallel()
	m, session := mockWithIssue(t)
	m.token = ""
	m.addComment(101, "qa-1", strings.Replace(session, "2/2     Running", "0/2     Error  ", 1), time.Now())
	m.addComment(101, "dev-1", "Fixed now.", time.Now())
	m.addComment(101, "qa-1", offline().run(t, session).stdout, time.Now())
	pull := &m.issues[m.addIssue("Bump multus to v4.1.1")-101]
	_, diff, _ := strings.Cut(read(t, examples+"bump.txt"), "diff --git")
	pull.Pull, pull.diff = &struct{}{}, "diff --git"+diff
	for input, want := range map[string]int{
		issue101: exitOK,
		"https://github.com/example/distro/issues/101":                   exitOK,
		"https://github.com/example/distro/issues/101#issuecomment-9001": exitFail,
		"https://github.com/example/distro/issues/101#issuecomment-9002": exitInconclusive,
		"https://github.com/example/distro/pull/102/files":               exitFail,
		"example/distro#999": exitTrouble,
	} {
		if got := m.env().run(t, "", input); got.code != want {
			t.Errorf("%s: %+v, want exit %d", input, got, want)
		}
	}
}
