package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rvparse/rvparse/internal/github"
)

const testToken = "mock-token-4f9a1c77" //nolint:gosec // only the mock accepts it

type mockUser struct {
	Login string `json:"login"`
}

type mockComment struct {
	ID       int       `json:"id"`
	Body     string    `json:"body"`
	User     mockUser  `json:"user"`
	HTMLURL  string    `json:"html_url"`
	IssueURL string    `json:"issue_url"`
	Created  time.Time `json:"created_at"`
	Updated  time.Time `json:"updated_at"`
}

type mockIssue struct {
	URL     string    `json:"url"`
	HTMLURL string    `json:"html_url"`
	Number  int       `json:"number"`
	Title   string    `json:"title"`
	Body    *string   `json:"body"`
	Pull    *struct{} `json:"pull_request,omitempty"`

	label, diff string
}

// A mock is GitHub on the loopback address, with one repository: example/distro.
// It pages by two, refuses deep pages, and redirects old/name's issues.
type mock struct {
	*httptest.Server
	mu       sync.Mutex
	issues   []mockIssue
	comments []mockComment
	requests []string // "METHOD path"
	waits    []time.Duration
	token    string
	// fault may answer a request in place of the mock. It can call next.
	fault func(w http.ResponseWriter, r *http.Request, next http.Handler) bool
}

const mockPage, deepestPage = 2, 3

func newMock(t *testing.T) *mock {
	t.Helper()
	m, mux := &mock{token: testToken}, http.NewServeMux()
	const repo = "/repos/example/distro"
	mux.HandleFunc("GET /user", func(w http.ResponseWriter, _ *http.Request) { reply(w, http.StatusOK, mockUser{"qa-1"}) })
	mux.HandleFunc("POST /graphql", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, json.RawMessage(`{"data":{"viewer":{"login":"qa-1"}}}`))
	})
	mux.HandleFunc("/repos/old/name/issues/{rest...}", func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, repo+"/issues/"+strings.Replace(r.PathValue("rest"), "7", "101", 1), http.StatusMovedPermanently) //nolint:gosec // a path on the mock itself
	})
	mux.HandleFunc("GET "+repo+"/milestones", func(w http.ResponseWriter, _ *http.Request) {
		reply(w, http.StatusOK, json.RawMessage(`[{"number":4,"title":"May"}]`))
	})
	mux.HandleFunc(repo+"/{rest...}", m.serveRepo)
	m.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		m.mu.Lock()
		m.requests = append(m.requests, r.Method+" "+r.URL.Path)
		m.mu.Unlock()
		if r.Method != http.MethodGet && r.Header.Get("Authorization") != "Bearer "+testToken {
			refuse(w, http.StatusUnauthorized, "Requires authentication")
		} else if m.fault == nil || !m.fault(w, r, mux) {
			mux.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(m.Close)
	return m
}

func reply(w http.ResponseWriter, status int, value any) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(value)
}

func refuse(w http.ResponseWriter, status int, message string) {
	reply(w, status, map[string]string{"message": message})
}

func (m *mock) addIssue(title string) int {
	n := 101 + len(m.issues)
	m.issues = append(m.issues, mockIssue{
		URL: fmt.Sprintf("%s/repos/example/distro/issues/%d", m.URL, n), HTMLURL: fmt.Sprintf("https://github.com/example/distro/issues/%d", n), Number: n, Title: title,
	})
	return n
}

func (m *mock) addComment(number int, author, body string, when time.Time) mockComment {
	issue, id := m.issues[number-101], 9001+len(m.comments)
	m.comments = append(m.comments, mockComment{id, body, mockUser{author}, fmt.Sprintf("%s#issuecomment-%d", issue.HTMLURL, id), issue.URL, when, when})
	return m.comments[len(m.comments)-1]
}

func (m *mock) serveRepo(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var posted struct{ Body string }
	_ = json.NewDecoder(r.Body).Decode(&posted)
	parts := append(strings.Split(r.PathValue("rest"), "/"), "", "")
	number, _ := strconv.Atoi(parts[1])
	id, _ := strconv.Atoi(parts[2])
	switch query := r.URL.Query(); {
	case len(posted.Body) > 65536:
		refuse(w, http.StatusUnprocessableEntity, "Body is too long")
	case parts[1] == "":
		servePage(w, r, 0, slices.DeleteFunc(slices.Clone(m.issues), func(i mockIssue) bool {
			return query.Has("labels") && query.Get("labels") != i.label || query.Has("milestone") && query.Get("milestone") != "4"
		}))
	case parts[1] == "comments" && id == 0:
		since, _ := time.Parse(time.RFC3339, query.Get("since"))
		comments := slices.DeleteFunc(slices.Clone(m.comments), func(c mockComment) bool { return c.Updated.Before(since) })
		slices.SortStableFunc(comments, func(a, b mockComment) int { return a.Updated.Compare(b.Updated) })
		servePage(w, r, deepestPage, comments)
	case parts[1] == "comments":
		if r.Method == http.MethodPatch {
			m.comments[id-9001].Body = posted.Body
		}
		reply(w, http.StatusOK, m.comments[id-9001])
	case number < 101 || number-101 >= len(m.issues):
		refuse(w, http.StatusNotFound, "Not Found")
	case parts[0] == "pulls":
		_, _ = w.Write([]byte(m.issues[number-101].diff))
	case parts[2] == "":
		reply(w, http.StatusOK, m.issues[number-101])
	case r.Method == http.MethodPost:
		reply(w, http.StatusCreated, m.addComment(number, "qa-1", posted.Body, time.Now()))
	default:
		servePage(w, r, 0, slices.DeleteFunc(slices.Clone(m.comments), func(c mockComment) bool { return c.IssueURL != m.issues[number-101].URL }))
	}
}

func servePage[T any](w http.ResponseWriter, r *http.Request, deepest int, items []T) {
	query := r.URL.Query()
	page, _ := strconv.Atoi(query.Get("page"))
	if page = max(page, 1); deepest > 0 && page > deepest {
		refuse(w, http.StatusUnprocessableEntity, "Pagination is limited for this resource")
		return
	}
	items = items[min((page-1)*mockPage, len(items)):]
	if len(items) > mockPage {
		query.Set("page", strconv.Itoa(page+1))
		w.Header().Set("Link", fmt.Sprintf(`<http://%s%s?%s>; rel="next"`, r.Host, r.URL.Path, query.Encode()))
	}
	reply(w, http.StatusOK, append([]T{}, items[:min(len(items), mockPage)]...))
}

// env points rvparse at the mock, and notes its waits in place of waiting.
func (m *mock) env() env {
	return env{
		getenv: func(name string) string { return map[string]string{"GITHUB_API_URL": m.URL, "GH_TOKEN": m.token}[name] },
		github: github.Env{Sleep: func(_ context.Context, d time.Duration, _ string) error {
			m.waits = append(m.waits, d)
			return nil
		}},
	}
}

// writes counts the requests that could change an issue.
func (m *mock) writes() int {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(slices.DeleteFunc(slices.Clone(m.requests), func(r string) bool { return strings.HasPrefix(r, "GET") || strings.HasSuffix(r, "/graphql") }))
}
