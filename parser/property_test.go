package parser_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/rvparse/rvparse/internal/kubetest"
	"github.com/rvparse/rvparse/parser"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/check"
)

func TestMain(m *testing.M) {
	kubetest.Seed()
	os.Exit(m.Run())
}

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func parse(t failer, text string) []record.Validation {
	t.Helper()
	validations, err := parser.Parse(strings.NewReader(text), parser.Options{})
	if err != nil {
		t.Fatalf("%v", err)
	}
	return validations
}

func TestAnyTableParsesBackToItsCells(t *testing.T) {
	t.Parallel()
	cell := rapid.OneOf(rapid.Just(""), rapid.StringMatching(`[a-zA-Z0-9<>/:,.*()日ß-]{1,9}(( {1,3}|\x{a0})[a-z0-9/*]{1,5}){0,2}`))
	rapid.Check(t, func(t *rapid.T) {
		headers := rapid.SliceOfNDistinct(rapid.StringMatching(`X[A-Z-]{1,8}( Y[A-Z%]{1,4})?`), 1, 6, rapid.ID).Draw(t, "headers")
		rows := [][]string{append([]string{"NAME"}, headers...)}
		for range rapid.IntRange(1, 6).Draw(t, "rows") {
			name := rapid.StringMatching(`[a-z0-9][a-z0-9.-]{0,20}[a-z0-9]`).Draw(t, "name")
			rows = append(rows, append([]string{name}, rapid.SliceOfN(cell, len(headers), len(headers)).Draw(t, "cells")...))
		}
		got := [][]string{rows[0]}
		for _, r := range parse(t, "$ kubectl get widgets\n"+kubetest.Table(rows))[0].Resources {
			if !slices.Equal(r.Columns.Headers, headers) || r.Kind != "Widget" {
				t.Fatalf("read as %+v", r)
			}
			got = append(got, append([]string{r.Name}, r.Columns.Cells...))
		}
		if diff := cmp.Diff(rows, got); diff != "" {
			t.Fatalf("%s(-printed +read):\n%s", kubetest.Table(rows), diff)
		}
	})
}

func eachLine(prefix, suffix string) func(string) string {
	return func(text string) string { return prefix + strings.ReplaceAll(text, "\n", suffix+"\n"+prefix) }
}

func replace(pattern, with string) func(string) string {
	return func(text string) string { return regexp.MustCompile(pattern).ReplaceAllString(text, with) }
}

// damages keep the meaning of a text, and each of its lines in place.
var damages = map[string]func(string) string{
	"indented":          eachLine("    ", ""),
	"quoted":            eachLine("> ", ""),
	"trailing spaces":   eachLine("", "  "),
	"CRLF":              eachLine("", "\r"),
	"coloured":          eachLine("\x1b[1;32m", "\x1b[0m"),
	"coloured, from gh": replace(`Running|Error|NAME\b`, "^[[31m$0^[[0m"),
	"timestamps":        eachLine("2025-01-14T08:12:30.1040000Z ", ""),
	"in brackets":       eachLine("[2025-01-14T08:12:30.104Z] ", ""),
	"collapsed":         replace(`  +`, " "),
	"tabs":              replace(`  +`, "\t"),
	"no-break spaces":   replace(`  `, "\u00a0\u00a0"),
	"hosts renamed":     replace(`ip-10-\d+-0-`, "n"),
	"hosts blanked":     replace(`ip-10-\d+-0-\d+`, "ip- "),
	"no fences":         replace("```", ""),
	"no headers":        replace(`(?m)^NAME.*$`, ""),
	"BOM":               func(text string) string { return "\ufeff" + text },
	"UTF-16": func(text string) string {
		var out []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
			out = append(out, byte(unit&0xff), byte(unit>>8))
		}
		return string(out)
	},
}

type spot struct {
	Rule  string
	Level check.Level
	Line  int
}

func judge(t failer, text string) (verdict check.Verdict, spots []spot) {
	t.Helper()
	report := check.Run(parse(t, text), record.Terms{})
	for _, f := range report.Validations[0].Findings {
		spots = append(spots, spot{f.Rule, f.Level, f.Line})
	}
	return report.Verdict, spots
}

// sicken makes one pod of c unhealthy, in a workload of its own.
func sicken(t *rapid.T, c kubetest.Cluster) {
	row := c.Pods[rapid.IntRange(1, len(c.Pods)-1).Draw(t, "pod")]
	row[1], row[2] = "sick-"+row[1], "0/1"
	row[3] = rapid.SampledFrom(strings.Fields("Running Pending Error CrashLoopBackOff Init:0/2 Terminating Evicted ExitCode:3 NewReason")).Draw(t, "status")
}

func TestDamageKeepsTheFindings(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		c := kubetest.NewCluster(t)
		if rapid.Bool().Draw(t, "sick") {
			sicken(t, c)
		}
		verdict, spots := judge(t, c.Comment())
		for name, damage := range damages {
			if got, gotSpots := judge(t, damage(c.Comment())); got != verdict || !slices.Equal(gotSpots, spots) {
				t.Fatalf("%s: %s %v, but clean %s %v:\n%s", name, got, gotSpots, verdict, spots, damage(c.Comment()))
			}
		}
	})
}

func TestOneSickPodEndsAPass(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		c := kubetest.NewCluster(t)
		if verdict, spots := judge(t, c.Comment()); verdict != check.Pass {
			t.Fatalf("a sound cluster gives %s %v", verdict, spots)
		}
		sicken(t, c)
		// Not even a cell deleted by hand may hide it.
		if column := rapid.IntRange(1, 5).Draw(t, "column"); column > 1 {
			c.Pods[slices.IndexFunc(c.Pods, func(row []string) bool { return strings.HasPrefix(row[1], "sick-") })][column] = ""
		}
		for name, damage := range damages {
			if verdict, _ := judge(t, damage(c.Comment())); verdict == check.Pass {
				t.Fatalf("%s passes:\n%s", name, damage(c.Comment()))
			}
		}
	})
}
