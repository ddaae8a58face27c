package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/pflag"
	"golang.org/x/term"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/rvparse/rvparse/parser"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report"
	"github.com/rvparse/rvparse/report/check"
)

// A value is a flag that is checked as it is set, so that a malformed one stops
// the command before it waits for input.
type value struct {
	kind    string // its placeholder in help
	set     func(string) error
	choices []string // for shell completion
}

func (v value) Set(s string) error { return v.set(s) }
func (v value) Type() string       { return v.kind }
func (value) String() string       { return "" }

const fileValue = "FILE"

// readFlags declares what adds to an input.
func readFlags(flags *pflag.FlagSet) *parser.Options {
	opts := &parser.Options{}
	flags.StringVar(&opts.Title, "title", "", "take `TEXT` as the issue's title, whose claims then apply")
	flags.Var(value{kind: "NAME=VALUE", set: func(s string) error {
		claim, err := parser.Expect(s)
		opts.Expect = append(opts.Expect, claim)
		return err
	}}, "expect", "a claim: version=, commit=, branch=, or a component such as coredns=v1.11.1 (repeatable)")
	flags.Var(value{kind: fileValue, set: func(name string) error {
		return withFile(name, func(f *os.File) error {
			claims, err := parser.ExpectFrom(f)
			opts.Expect = append(opts.Expect, claims...)
			return err
		})
	}}, "expect-from", "expect the versions of a bump commit or a release's image list")
	flags.Var(value{kind: fileValue, set: func(name string) error {
		return withFile(name, func(f *os.File) (err error) {
			opts.Notes, err = readNotes(transform.NewReader(f, unicode.BOMOverride(transform.Nop)))
			return err
		})
	}}, "notes", "your own account (environment, steps, the test of the fix), judged and printed with the input")
	clockFlag(flags, opts)
	return opts
}

func clockFlag(flags *pflag.FlagSet, opts *parser.Options) {
	flags.Var(timeValue(&opts.Now), "now", "count the ages of YAML and JSON objects to this time, not to the clock")
}

func timeValue(t *time.Time) value {
	return value{kind: "TIME", set: func(s string) (err error) {
		for _, layout := range []string{time.RFC3339, time.DateOnly, "2006-01"} {
			if *t, err = time.Parse(layout, s); err == nil {
				return nil
			}
		}
		return errors.New("write a time such as 2024-02-15 or 2024-02-15T10:30:00Z")
	}}
}

// judgeFlags declares the terms of a verdict.
func judgeFlags(flags *pflag.FlagSet) *record.Terms {
	terms := &record.Terms{}
	flags.Var(value{kind: "RULE[:GLOB]=REASON", set: func(s string) error {
		waiver, err := check.ParseWaiver(s)
		terms.Waivers = append(terms.Waivers, waiver)
		return err
	}}, "waive", "accept a rule's findings, or those on objects whose name or namespace/name matches GLOB (repeatable)")
	flags.Var(value{kind: "DURATION", set: func(s string) error {
		d, err := time.ParseDuration(s)
		if err != nil || d < 0 {
			return errors.New("write a duration such as 90s or 5m")
		}
		terms.GraceSeconds = new(int(d.Seconds()))
		return nil
	}}, "grace", "up to this age, what is not ready only warns (default 2m)")
	flags.Var(value{kind: "N", set: func(s string) error {
		n, err := strconv.Atoi(s)
		if err != nil || n < 0 {
			return errors.New("write a count such as 5")
		}
		terms.MaxRestarts = &n
		return nil
	}}, "max-restarts", "past this many restarts, a pod warns (default 5)")
	return terms
}

func strictFlag(flags *pflag.FlagSet, opts *report.Options) {
	flags.BoolVar(&opts.Strict, "strict", false, "exit 1 on a warning")
}

// writeFlags declares how to write. The first of formats is the default, except
// that text is, on a terminal, where Markdown would be.
func writeFlags(flags *pflag.FlagSet, e env, formats ...report.Format) *report.Options {
	opts := &report.Options{Format: formats[0]}
	if fd, ok := descriptor(e.stdout); ok {
		opts.Width, _, _ = term.GetSize(fd) // with no size, nothing is wrapped
		opts.Color = e.getenv("NO_COLOR") == "" && e.getenv("TERM") != "dumb"
		if opts.Format == report.Markdown {
			opts.Format = report.Text
		}
	} else if e.getenv != nil {
		opts.Width, _ = strconv.Atoi(e.getenv("COLUMNS"))
	}
	names := make([]string, len(formats))
	for i, format := range formats {
		names[i] = string(format)
	}
	usage := strings.Join(names, ", ") + " (default " + names[0]
	if formats[0] == report.Markdown {
		usage += ", or text on a terminal"
	}
	flags.VarP(value{kind: "FORMAT", choices: names, set: func(s string) error {
		if opts.Format = report.Format(s); !slices.Contains(formats, opts.Format) {
			return fmt.Errorf("choose one of %s", strings.Join(names, ", "))
		}
		return nil
	}}, "output", "o", usage+")")
	maskFlag(flags, opts)
	flags.BoolVar(&opts.NoRedact, "no-redact", false, "mask nothing, not even secrets")
	return opts
}

func maskFlag(flags *pflag.FlagSet, opts *report.Options) {
	flags.BoolVar(&opts.MaskAddresses, "mask-addresses", false, "also mask IP addresses and ip-… host names, each with a placeholder of its own")
}

func exitCode(verdict check.Verdict, strict bool) int {
	switch {
	case verdict == check.Fail, verdict == check.Warn && strict:
		return exitFail
	case verdict == check.Pass, verdict == check.Warn:
		return exitOK
	}
	return exitInconclusive
}
