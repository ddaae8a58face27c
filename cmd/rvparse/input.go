package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/rvparse/rvparse/internal/github"
	"github.com/rvparse/rvparse/parser"
	"github.com/rvparse/rvparse/parser/record"
)

const stdinName = "-"

// loadSole parses the one INPUT among args. With none and a terminal on stdin,
// it asks for help rather than wait.
func loadSole(ctx context.Context, args []string, opts parser.Options, e env) ([]record.Validation, error) {
	switch {
	case len(args) > 1:
		return nil, fmt.Errorf("%q and %q are two inputs, and this takes one: to judge several, use rvparse audit (see rvparse help)", args[0], args[1])
	case len(args) == 1:
		return load(ctx, args[0], opts, e)
	case isTerminal(e.stdin):
		return nil, pflag.ErrHelp
	}
	return load(ctx, stdinName, opts, e)
}

// remote returns what name refers to on GitHub, unless a file has that name.
func remote(name string) (github.Ref, bool) {
	ref, ok := github.ParseRef(name)
	if !ok {
		return ref, false
	}
	_, err := os.Stat(name)
	return ref, err != nil
}

func sourceName(name string) string {
	if name == stdinName {
		return "stdin"
	}
	return name
}

// open opens an INPUT. Closing the result leaves stdin open.
func open(ctx context.Context, name string, e env) (io.ReadCloser, error) {
	if f, ok := e.stdin.(*os.File); ok && name == stdinName {
		return unclosed{f}, nil // still a file, whose size the parser can ask
	} else if name == stdinName {
		return io.NopCloser(e.stdin), nil
	}
	if ref, ok := remote(name); ok {
		client, err := e.connect(ctx, ref.Host)
		if err != nil {
			return nil, err
		}
		thread, err := client.Thread(ctx, ref)
		return io.NopCloser(bytes.NewReader(thread)), err
	}
	if strings.Contains(name, "://") {
		return nil, errors.New("this is not the address of a GitHub issue, comment or pull request")
	}
	return os.Open(name)
}

type unclosed struct{ *os.File }

func (unclosed) Close() error { return nil }

func (e env) connect(ctx context.Context, host string) (*github.Client, error) {
	settings := e.github
	if settings.Getenv = e.getenv; settings.Sleep == nil {
		settings.Sleep = func(ctx context.Context, d time.Duration, why string) error {
			e.say("%s; waiting %s", why, d.Round(time.Second))
			return github.Sleep(ctx, d)
		}
	}
	return github.Connect(ctx, host, settings)
}

// load parses an INPUT.
func load(ctx context.Context, name string, opts parser.Options, e env) ([]record.Validation, error) {
	r, err := open(ctx, name, e)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`):
		return nil, fmt.Errorf("%s: no such file or command (see rvparse help)", name)
	case err != nil && strings.Contains(name, "://"):
		return nil, fmt.Errorf("%s: %w", name, err)
	case err != nil:
		return nil, err
	}
	defer r.Close()
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		return nil, fmt.Errorf("%s is a folder: to judge all that is in it, use rvparse audit", name)
	}
	opts.Source = sourceName(name)
	return parser.Parse(r, opts)
}

func withFile(name string, use func(*os.File) error) error {
	f, err := os.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	return use(f)
}

func readNotes(r io.Reader) (string, error) {
	const limit = 1 << 20
	text, err := io.ReadAll(io.LimitReader(r, limit+1))
	if len(text) > limit {
		return "", errors.New("notes may be up to 1 MiB: give more as the input")
	}
	return string(text), err
}
