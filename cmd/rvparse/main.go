// Rvparse holds the claims of a validation against its evidence.
//
//	{ rke2 -v; kubectl get nodes,pods -A; } 2>&1 | rvparse
//
// Run rvparse help for the commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"syscall"
	"unicode"

	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/rvparse/rvparse/internal/github"
)

// The exit codes.
const (
	exitOK           = 0
	exitFail         = 1
	exitTrouble      = 2
	exitInconclusive = 3
)

// An env is all that a command knows of its surroundings.
type env struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
	github         github.Env
}

// A command is one of rvparse's verbs. The same text serves help, manual and
// shell completion.
type command struct {
	name, args string
	summary    string
	about      string
	examples   []string
	// setup declares the flags, and returns what to run once they are parsed.
	setup func(*pflag.FlagSet, env) runner
}

type runner func(ctx context.Context, args []string) (int, error)

// commands starts with the default.
func commands() []command {
	return []command{reportCommand, parseCommand, diffCommand, auditCommand, postCommand, rulesCommand, completionCommand(), versionCommand}
}

func main() {
	paceCollector()
	os.Exit(run(context.Background(), os.Args[1:], env{os.Stdin, os.Stdout, os.Stderr, os.Getenv, github.Env{}}))
}

func run(ctx context.Context, args []string, e env) int {
	code, err := dispatch(ctx, args, e)
	if err != nil {
		e.say("%v", err)
	}
	return code
}

func dispatch(ctx context.Context, args []string, e env) (int, error) {
	all := commands()
	find := func(name string) int { return slices.IndexFunc(all, func(c command) bool { return c.name == name }) }
	switch {
	case len(args) == 0 && isTerminal(e.stdin), len(args) == 1 && slices.Contains([]string{"help", "-h", "--help"}, args[0]):
		return e.print(overview(all))
	case len(args) == 2 && args[0] == "help" && find(args[1]) < 0:
		return exitTrouble, fmt.Errorf("there is no command %q: rvparse help lists them", args[1])
	case len(args) == 2 && args[0] == "help":
		args = []string{args[1], "--help"}
	case len(args) == 1 && args[0] == "--version":
		args = []string{versionCommand.name}
	}
	c := all[0]
	if len(args) > 0 && find(args[0]) >= 0 {
		c, args = all[find(args[0])], args[1:]
	}
	flags, run := c.flags(e)
	err := flags.Parse(args)
	code := exitTrouble
	if err == nil {
		code, err = run(ctx, flags.Args())
	} else if !errors.Is(err, pflag.ErrHelp) {
		err = fmt.Errorf("%w (see rvparse help %s)", err, c.name)
	}
	if errors.Is(err, pflag.ErrHelp) {
		return e.print(c.help())
	}
	return code, err
}

func (c command) flags(e env) (*pflag.FlagSet, runner) {
	flags := pflag.NewFlagSet(c.name, pflag.ContinueOnError)
	flags.SortFlags = false
	flags.SetOutput(io.Discard)
	return flags, c.setup(flags, e)
}

func (e env) print(text string) (int, error) {
	_, err := io.WriteString(e.stdout, text)
	return finish(exitOK, err)
}

// say writes a line to stderr. It may hold input text, such as a file's name.
func (e env) say(format string, args ...any) {
	text := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf(format, args...))
	_, _ = fmt.Fprintln(e.stderr, "rvparse:", text) // there is nowhere else to tell
}

// finish returns code, unless writing the output failed. A closed pipe is no
// failure: its reader has seen enough.
func finish(code int, writeErr error) (int, error) {
	if writeErr != nil && !errors.Is(writeErr, syscall.EPIPE) {
		return exitTrouble, fmt.Errorf("cannot write the output: %w", writeErr)
	}
	return code, nil
}

// descriptor returns stream's, if it is a terminal.
func descriptor(stream any) (int, bool) {
	f, ok := stream.(*os.File)
	if !ok {
		return 0, false
	}
	fd := int(f.Fd())
	return fd, term.IsTerminal(fd)
}

func isTerminal(stream any) bool {
	_, ok := descriptor(stream)
	return ok
}
