package main

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the golden files and the generated docs")

const (
	root     = "../.."
	examples = root + "/fixtures/examples/"
	// now is just after the objects in fixtures/kubectl were printed.
	now = "--now=2026-12-25T11:30:40Z"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"rvparse": main}) }

func TestScripts(t *testing.T) {
	t.Parallel()
	api := newMock(t).URL // so that no script can reach the real one
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", RequireExplicitExec: true,
		Setup: func(e *testscript.Env) error {
			dir, err := filepath.Abs(examples)
			e.Setenv("EXAMPLES", dir)
			e.Setenv("GITHUB_API_URL", api)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": exitsWith},
	})
}

// exitsWith is "status N ARGS...": it runs rvparse, and demands that exit code.
func exitsWith(ts *testscript.TestScript, _ bool, args []string) {
	got := "0"
	if err := ts.Exec("rvparse", args[1:]...); err != nil {
		got = strings.TrimPrefix(err.Error(), "exit status ")
	}
	if got != args[0] {
		ts.Fatalf("exit code %s, want %s", got, args[0])
	}
}

// An outcome is all that a run leaves.
type outcome struct {
	code           int
	stdout, stderr string
}

// offline is an environment with no variables.
func offline() env { return env{getenv: func(string) string { return "" }} }

func (e env) run(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	e.stdin, e.stdout, e.stderr = strings.NewReader(stdin), &stdout, &stderr
	return outcome{run(t.Context(), args, e), stdout.String(), stderr.String()}
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// golden compares got with a file, or under -update writes it there.
func golden(t *testing.T, name, got string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(name, []byte(got), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(read(t, name), got); diff != "" {
		t.Errorf("%s is out of date; if the change is meant, run go test ./cmd/rvparse -update (-file +got):\n%s", name, diff)
	}
}
