package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"strings"
	"time"

	gh "github.com/google/go-github/v93/github"
)

const (
	dotCom         = "github.com"
	defaultTimeout = 30 * time.Second
)

// An Env is what a Client needs of its surroundings.
type Env struct {
	Getenv func(string) string
	// Token returns what gh has stored for a host, or "". nil asks gh itself.
	Token func(ctx context.Context, host string) string
	// Sleep waits, and is told why. nil waits in silence.
	Sleep   func(ctx context.Context, d time.Duration, why string) error
	Timeout time.Duration // of one request; zero is 30 seconds
}

// A Client speaks to one API.
type Client struct {
	api *gh.Client
	endpoint
	sleep func(context.Context, time.Duration, string) error
	login string // the token's, once it is known
}

// An endpoint is an API and the token that belongs to it.
type endpoint struct {
	root, graphQL string
	token         string
	variable      string // the one to set for a token
}

// resolve follows gh's conventions. host is "" unless an address named it.
func resolve(ctx context.Context, host string, env Env) (endpoint, error) {
	get := func(names ...string) string {
		for _, name := range names {
			if value := strings.TrimSpace(env.Getenv(name)); value != "" {
				return value
			}
		}
		return ""
	}
	hostOf := func(name string) string {
		u, err := url.Parse(get(name))
		if err != nil {
			return ""
		}
		return strings.ToLower(u.Host)
	}
	configured := cmp.Or(strings.ToLower(get("GH_HOST")), dotCom)
	switch root := get("GITHUB_API_URL"); {
	case root != "" && (host == "" || host == dotCom || host == configured || host == hostOf("GITHUB_API_URL") || host == hostOf("GITHUB_SERVER_URL")):
		root = strings.TrimRight(root, "/")
		graphQL := cmp.Or(get("GITHUB_GRAPHQL_URL"), strings.TrimSuffix(root, "/v3")+"/graphql")
		return endpoint{root + "/", graphQL, get("GH_TOKEN", "GITHUB_TOKEN"), "GH_TOKEN"}, nil
	case cmp.Or(host, configured) == dotCom:
		e := endpoint{"https://api.github.com/", "https://api.github.com/graphql", get("GH_TOKEN", "GITHUB_TOKEN"), "GH_TOKEN"}
		return e.orStored(ctx, dotCom, env), nil
	case host == "" || host == configured:
		api := "https://" + configured + "/api/"
		e := endpoint{api + "v3/", api + "graphql", get("GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"), "GH_ENTERPRISE_TOKEN"}
		return e.orStored(ctx, configured, env), nil
	}
	return endpoint{}, fmt.Errorf("%s is not a configured GitHub host: if it is yours, set GH_HOST=%[1]s", host)
}

func (e endpoint) orStored(ctx context.Context, host string, env Env) endpoint {
	if e.token != "" {
		return e
	}
	if env.Token != nil {
		e.token = env.Token(ctx, host)
		return e
	}
	ctx, cancel := context.WithTimeout(ctx, defaultTimeout)
	defer cancel()
	// No gh, or no login, is no token.
	out, _ := exec.CommandContext(ctx, "gh", "auth", "token", "--hostname", host).Output() //nolint:gosec // host is one argument, and no shell reads it
	e.token = strings.TrimSpace(string(out))
	return e
}

// Connect returns a client for host, or for the configured host if it is "".
// It sends nothing yet.
func Connect(ctx context.Context, host string, env Env) (*Client, error) {
	e, err := resolve(ctx, host, env)
	if err != nil {
		return nil, err
	}
	options := []gh.ClientOptionsFunc{
		gh.WithHTTPClient(&http.Client{CheckRedirect: checkRedirect}), gh.WithURLs(&e.root, nil),
		gh.WithTimeout(cmp.Or(env.Timeout, defaultTimeout)), gh.WithUserAgent("rvparse"), gh.WithDisableRateLimitCheck(),
	}
	if e.token != "" {
		options = append(options, gh.WithAuthToken(e.token))
	}
	api, err := gh.NewClient(options...)
	if err != nil {
		return nil, fmt.Errorf("GITHUB_API_URL or GH_HOST is no valid address: %w", err)
	}
	c := &Client{api: api, endpoint: e, sleep: env.Sleep}
	if c.sleep == nil {
		c.sleep = func(ctx context.Context, d time.Duration, _ string) error { return Sleep(ctx, d) }
	}
	return c, nil
}

// Sleep waits for d, or until ctx ends.
func Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

var errRedirect = errors.New("GitHub redirected to another host, or in a loop: check the address")

// checkRedirect follows a read within one host. Go would turn a redirected write
// into a GET and report success.
func checkRedirect(req *http.Request, via []*http.Request) error {
	const most = 5
	switch first := via[0]; {
	case first.Method != http.MethodGet:
		return http.ErrUseLastResponse
	case req.URL.Host != first.URL.Host || req.URL.Scheme != first.URL.Scheme || len(via) > most:
		return errRedirect
	}
	return nil
}
