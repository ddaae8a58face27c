package github

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	gh "github.com/google/go-github/v93/github"
)

const (
	attempts    = 3
	longestWait = 2 * time.Minute // for a rate limit; past it, the user is told when to come back
)

// A fault is a request that failed.
type fault struct {
	status  int // 0 if no answer came
	message string
	limited bool          // a rate limit refused it, so it had no effect
	passing bool          // it may work if tried again
	wait    time.Duration // before that
}

func (f *fault) Error() string { return f.message }

func statusOf(err error) int {
	if f, ok := errors.AsType[*fault](err); ok {
		return f.status
	}
	return 0
}

// call runs a request that is safe to repeat.
func call[T any](ctx context.Context, c *Client, about Ref, request func() (T, *gh.Response, error)) (T, *gh.Response, error) {
	for attempt := 1; ; attempt++ {
		value, resp, err := request()
		if err == nil {
			return value, resp, nil
		}
		if err = c.recover(ctx, c.diagnose(about, resp, err), attempt); err != nil {
			return value, resp, err
		}
	}
}

// recover waits out f, and returns nil if the request may be tried again.
func (c *Client) recover(ctx context.Context, f *fault, attempt int) error {
	wait := f.wait
	if wait == 0 {
		wait = time.Second << (attempt - 1)
		if f.limited {
			wait = time.Minute << (attempt - 1)
		}
	}
	switch {
	case ctx.Err() != nil:
		return ErrInterrupted
	case !f.passing || attempt == attempts || wait > longestWait:
		return f
	case c.sleep(ctx, wait, f.message) != nil:
		return ErrInterrupted
	}
	return nil
}

// ErrInterrupted is the error for work that its context ended.
var ErrInterrupted = errors.New("interrupted")

// diagnose says what went wrong and what to do, and never shows the token.
func (c *Client) diagnose(about Ref, resp *gh.Response, err error) *fault {
	f, said := &fault{}, err.Error()
	if e, ok := errors.AsType[*gh.ErrorResponse](err); ok {
		said = e.Message
		for _, detail := range e.Errors {
			said += "; " + detail.Message
		}
	}
	if resp != nil && resp.Response != nil && !errors.Is(err, errRedirect) {
		f.status = resp.StatusCode
	}
	login := "set " + c.variable + " or run gh auth login"
	netErr, _ := errors.AsType[net.Error](err)
	switch {
	case errors.Is(err, errRedirect):
		f.message = errRedirect.Error()
	case f.status == 0 && netErr != nil && netErr.Timeout():
		f.passing, f.message = true, "GitHub did not answer in time: check the network and try again"
	case f.status < http.StatusMultipleChoices:
		f.status, f.passing, f.message = 0, true, "cannot reach GitHub ("+said+"): check the network and try again"
	case f.readLimit(resp.Header, said):
		if f.message = "GitHub's rate limit is used up: try again " + f.when(); c.token == "" {
			f.message += ", or " + login + " for a higher limit"
		}
	case f.status >= http.StatusInternalServerError:
		f.passing, f.message = true, fmt.Sprintf("GitHub has a server error (%d): try again later", f.status)
	default:
		advice := map[int]string{
			http.StatusUnauthorized:        "GitHub rejected the token: renew it, then " + login,
			http.StatusForbidden:           "GitHub forbids this (" + said + "): the token needs read and write access to issues, and the issue must not be locked",
			http.StatusNotFound:            "not found: check the name and number; if the repository is private, " + login + " with a token that can see it",
			http.StatusGone:                "it was deleted, or the repository has no issues: choose another",
			http.StatusUnprocessableEntity: "GitHub refused the request as invalid (" + said + "): check the arguments",
			http.StatusMovedPermanently:    "it was transferred just now: run the command again",
		}[f.status]
		if advice == "" {
			advice = "GitHub refused the request (" + said + ")"
		}
		f.message = fmt.Sprintf("%s (HTTP %d)", advice, f.status)
	}
	if f.message = about.String() + ": " + f.message; c.token != "" {
		f.message = strings.ReplaceAll(f.message, c.token, "[redacted]")
	}
	return f
}

// readLimit reports whether f is a rate limit of either kind, and sets its wait.
func (f *fault) readLimit(header http.Header, said string) bool {
	if f.status != http.StatusForbidden && f.status != http.StatusTooManyRequests {
		return false
	}
	after, afterErr := strconv.Atoi(header.Get("Retry-After"))
	reset, resetErr := strconv.ParseInt(header.Get("X-RateLimit-Reset"), 10, 64)
	switch {
	case afterErr == nil:
		f.wait = time.Duration(max(after, 1)) * time.Second
	case header.Get("X-RateLimit-Remaining") == "0" && resetErr == nil:
		f.wait = max(time.Until(time.Unix(reset, 0)), 0) + time.Second
	case f.status == http.StatusForbidden && !strings.Contains(strings.ToLower(said), "rate limit"):
		return false
	}
	f.limited, f.passing = true, true
	return true
}

func (f *fault) when() string {
	if f.wait == 0 {
		return "in a few minutes"
	}
	return "in " + f.wait.Round(time.Second).String()
}
