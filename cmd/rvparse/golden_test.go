package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rvparse/rvparse/report/check"
)

func fixtures(t *testing.T) []string {
	t.Helper()
	names, err := filepath.Glob(root + "/fixtures/*/*.txt")
	if err != nil || len(names) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	return names
}

// TestFixtures holds each input against the report and the records beside it.
func TestFixtures(t *testing.T) {
	t.Parallel()
	for _, name := range fixtures(t) {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			input := read(t, name)
			judged, parsed := offline().run(t, input, "-o=text", now), offline().run(t, input, "parse", "-o=text", now)
			golden(t, strings.TrimSuffix(name, ".txt")+".golden", fmt.Sprintf("%s\nexit %d\n\n%s", judged.stdout, judged.code, parsed.stdout))
		})
	}
}

// TestFormats has one golden file for each output that is not text.
func TestFormats(t *testing.T) {
	t.Parallel()
	validation, export := read(t, examples+"validation.txt"), read(t, examples+"export.json")
	for name, c := range map[string]struct {
		stdin string
		args  []string
	}{
		"report.md":     {validation, nil},
		"report.json":   {validation, []string{"-o=json"}},
		"report.html":   {validation, []string{"-o=html"}},
		"report.xml":    {validation, []string{"-o=junit", "--strict"}},
		"records.json":  {validation, []string{"parse"}},
		"records.jsonl": {validation, []string{"parse", "-o=jsonl"}},
		"diff.md":       {validation, []string{"diff", "-", examples + "session.txt"}},
		"diff.json":     {validation, []string{"diff", "-o=json", "-", examples + "session.txt"}},
		"audit.md":      {export, []string{"audit"}},
		"audit.json":    {export, []string{"audit", "-o=json"}},
		"audit.csv":     {export, []string{"audit", "-o=csv"}},
	} {
		golden(t, root+"/fixtures/outputs/"+name, offline().run(t, c.stdin, c.args...).stdout)
	}
}

// gist returns a JSON report's verdict, and the rule and level of each finding
// that bears on it.
func gist(t *testing.T, o outcome) []string {
	t.Helper()
	var r check.Report
	if err := json.Unmarshal([]byte(o.stdout), &r); err != nil {
		t.Fatalf("%v: %s", err, o.stderr)
	}
	facts := []string{string(r.Verdict)}
	for _, v := range r.Validations {
		for _, f := range v.Findings {
			if !v.Superseded && f.Level.Compare(check.LevelWarn) >= 0 {
				facts = append(facts, f.Rule+" "+string(f.Level))
			}
		}
	}
	return facts
}

// TestOutputsReadBack feeds what rvparse wrote to rvparse, a day later.
func TestOutputsReadBack(t *testing.T) {
	t.Parallel()
	for _, name := range fixtures(t) {
		input := read(t, name)
		want := gist(t, offline().run(t, input, "-o=json", now))
		for _, args := range [][]string{{"report"}, {"report", "--mask-addresses"}, {"parse"}, {"parse", "-o=jsonl"}} {
			saved := offline().run(t, input, append(args, now)...).stdout
			if diff := cmp.Diff(want, gist(t, offline().run(t, saved, "-o=json", "--now=2026-12-26"))); diff != "" {
				t.Errorf("%s through %v (-source +read back):\n%s", name, args, diff)
			}
		}
	}
}

// TestStoredSamples reads what the first release wrote. Never rewrite these files.
func TestStoredSamples(t *testing.T) {
	t.Parallel()
	want := []string{"warn", "evidence-age warn", "claim-component warn"}
	for _, name := range []string{"records.json", "records.jsonl", "report.md"} {
		args := []string{"-o=json"}
		if name != "report.md" { // a report carries its terms, and records do not
			args = append(args, "--waive=not-ready=still starting")
		}
		got := gist(t, offline().run(t, read(t, root+"/fixtures/v1/"+name), args...))
		if len(got) != len(want) || got[0] != want[0] || !strings.Contains(strings.Join(got, ","), want[1]) || !strings.Contains(strings.Join(got, ","), want[2]) {
			t.Errorf("%s gives %q, want %q", name, got, want)
		}
	}
}

// TestEveryFormGivesOneVerdict holds the forms in which real kubectl printed one
// set of objects against each other.
func TestEveryFormGivesOneVerdict(t *testing.T) {
	t.Parallel()
	for _, forms := range [][]string{
		{"pods-wide", "pods-zoo-yaml", "pods-zoo-describe"},
		{"nodes-wide", "nodes-no-headers-wide", "nodes-yaml", "nodes-describe"},
		{"jobs", "jobs-json", "jobs-describe"},
		{"deployments-json", "deployments-yaml", "deployments-describe"},
	} {
		var want map[string]check.Level
		for _, form := range forms {
			got := troubles(t, offline().run(t, read(t, root+"/fixtures/kubectl/v134-"+form+".txt"), "-o=json", now))
			if want == nil {
				want = got
			}
			if diff := cmp.Diff(want, got); diff != "" || len(got) == 0 {
				t.Errorf("(-%s +%s):\n%s", forms[0], form, diff)
			}
		}
	}
}

// troubles returns the level of each warning and failure, by rule and subject.
func troubles(t *testing.T, o outcome) map[string]check.Level {
	t.Helper()
	var r check.Report
	if err := json.Unmarshal([]byte(o.stdout), &r); err != nil {
		t.Fatalf("%v: %s", err, o.stderr)
	}
	levels := map[string]check.Level{}
	for _, f := range r.Validations[0].Findings {
		if f.Level.Compare(check.LevelWarn) >= 0 {
			levels[f.Rule+" "+f.Subject] = f.Level
		}
	}
	return levels
}
