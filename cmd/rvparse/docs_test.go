package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/rvparse/rvparse/report/check"
)

const generated = "<!-- Generated from the source by `go test ./cmd/rvparse -update`, from here down. -->\n"

// generate keeps a page's own words, and holds the rest against text.
func generate(t *testing.T, page, text string) {
	t.Helper()
	head, _, _ := strings.Cut(read(t, root+"/docs/"+page), generated)
	golden(t, root+"/docs/"+page, head+generated+text)
}

func TestCommandsPage(t *testing.T) {
	t.Parallel()
	var b strings.Builder
	for _, c := range commands() {
		fmt.Fprintf(&b, "\n## %s\n\n```text\n%s```\n", c.name, offline().run(t, "", "help", c.name).stdout)
	}
	generate(t, "commands.md", b.String())
}

func TestRulesPage(t *testing.T) {
	t.Parallel()
	var b strings.Builder
	b.WriteString("\n## The rules\n")
	for _, r := range check.Rules() {
		fmt.Fprintf(&b, "\n### %s\n\n%s Levels: %s.\n\n%s\n", r.ID, r.Summary, r.Levels, r.Doc)
	}
	generate(t, "rules.md", b.String())
}

// TestReadme runs each "$ rvparse …" in the README's console blocks, and holds
// its output against what is shown. A line of "…" stands for any lines.
func TestReadme(t *testing.T) {
	readme := read(t, root+"/README.md")
	t.Chdir(root)
	e := env{getenv: func(name string) string { return map[string]string{"COLUMNS": "100"}[name] }}
	blocks := strings.Split(readme, "```console\n")[1:]
	if len(blocks) == 0 {
		t.Fatal("the README has no example")
	}
	for _, block := range blocks {
		block, _, _ = strings.Cut(block, "```")
		command, shown, _ := strings.Cut(block, "\n")
		args := strings.Fields(strings.TrimPrefix(command, "$ rvparse"))
		got := e.run(t, "", append(args, "-o=text")...).stdout
		for piece := range strings.SplitSeq(shown, "…\n") {
			_, after, found := strings.Cut(got, piece)
			if !found {
				t.Fatalf("%s (-README +got):\n%s", command, cmp.Diff(piece, got))
			}
			got = after
		}
	}
}

func TestCompletion(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("bash is not installed")
	}
	script := offline().run(t, "", "completion", "bash").stdout
	for typed, want := range map[string]string{
		"au":               "audit",
		"audit --mi":       "--milestone",
		"--str":            "--strict",
		"parse -o j":       "json jsonl",
		"rules claim-co":   "claim-commit claim-component",
		"post --no-redact": "",
	} {
		probe := fmt.Sprintf("\nCOMP_WORDS=(rvparse %s); COMP_CWORD=%d; _rvparse; echo ${COMPREPLY[@]}", typed, len(strings.Fields(typed)))
		cmd := exec.CommandContext(t.Context(), "bash", "-c", script+probe) //nolint:gosec // the test chooses the program
		cmd.Dir = t.TempDir()
		if out, err := cmd.CombinedOutput(); err != nil || strings.TrimSpace(string(out)) != want {
			t.Errorf("%q completes to %q (%v), want %q", typed, out, err, want)
		}
	}
}
