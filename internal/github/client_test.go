package github

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// Nothing here is contacted: resolve only names an API.
func TestResolve(t *testing.T) {
	t.Parallel()
	const both = "GITHUB_TOKEN=public GH_ENTERPRISE_TOKEN=private "
	for _, c := range []struct{ host, env, want string }{
		{"", "", "https://api.github.com/ stored for github.com"},
		{"", "GH_TOKEN=first " + both, "https://api.github.com/ first"},
		{"", both + "GH_HOST=ghe.test", "https://ghe.test/api/v3/ private"},
		{"ghe.test", "GH_TOKEN=public GH_HOST=ghe.test", "https://ghe.test/api/v3/ stored for ghe.test"},
		{"github.com", both + "GH_HOST=ghe.test", "https://api.github.com/ public"},
		{"ghe.test", both + "GITHUB_API_URL=https://ghe.test/api/v3", "https://ghe.test/api/v3/ public"},
		{"other.test", both + "GH_HOST=ghe.test GITHUB_API_URL=https://ghe.test/api/v3", " "},
	} {
		e, err := resolve(t.Context(), c.host, Env{
			Getenv: func(name string) string {
				_, rest, _ := strings.Cut(" "+c.env, " "+name+"=")
				value, _, _ := strings.Cut(rest, " ")
				return value
			},
			Token: func(_ context.Context, host string) string { return "stored for " + host },
		})
		if got := e.root + " " + e.token; got != c.want || (err != nil) != (c.want == " ") {
			t.Errorf("%+v: %q, %v", c, got, err)
		}
	}
}

func TestParseRef(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]Ref{
		"o/r#12": {Owner: "o", Repo: "r", Number: 12},
		"https://ghe.test/o/r/pull/3#issuecomment-9": {Host: "ghe.test", Owner: "o", Repo: "r", Number: 3, Comment: 9},
	} {
		if got, ok := ParseRef(text); !ok || got != want {
			t.Errorf("%s is %+v", text, got)
		}
	}
	for _, text := range []string{"o/r", "o/r#x", "a/b/c#1", "../r#1", "https://ghe.test/o/r/tree/3"} {
		if _, ok := ParseRef(text); ok {
			t.Errorf("%s is taken for an issue", text)
		}
	}
}

func TestARedirectToAnotherHostIsRefused(t *testing.T) {
	t.Parallel()
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("the other host was contacted") }))
	defer other.Close()
	api := httptest.NewServer(http.RedirectHandler(other.URL, http.StatusMovedPermanently))
	defer api.Close()
	client, err := Connect(t.Context(), "", Env{Getenv: func(name string) string { return map[string]string{"GITHUB_API_URL": api.URL}[name] }})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := client.Issue(t.Context(), Ref{Owner: "o", Repo: "r", Number: 1}); err == nil || errors.Is(err, ErrInterrupted) || !strings.Contains(err.Error(), "another host") {
		t.Errorf("got %v", err)
	}
}
