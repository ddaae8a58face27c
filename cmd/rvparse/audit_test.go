package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/rvparse/rvparse/report/audit"
)

func decodeAudit(t *testing.T, o outcome) (a audit.Audit) {
	t.Helper()
	if err := json.Unmarshal([]byte(o.stdout), &a); err != nil {
		t.Fatalf("%v: %s", err, o.stderr)
	}
	return a
}

func matrixOf(a audit.Audit) map[string]string {
	rows := map[string]string{}
	for _, fix := range a.Matrix.Fixes {
		for _, c := range fix.Cells {
			rows[fix.Title] += fmt.Sprintf("[%s %s]", c.Release, c.Verdict)
		}
	}
	return rows
}

// mockOfExport serves the issues of the example export.
func mockOfExport(t *testing.T) *mock {
	t.Helper()
	var export []struct {
		Title    string
		Comments []struct {
			Author    mockUser
			Body      string
			CreatedAt time.Time
		}
	}
	if err := json.Unmarshal([]byte(read(t, examples+"export.json")), &export); err != nil {
		t.Fatal(err)
	}
	m := newMock(t)
	for _, issue := range export {
		number := m.addIssue(issue.Title)
		m.issues[number-101].label = map[bool]string{true: "dns"}[strings.Contains(issue.Title, "DNS")]
		for _, c := range issue.Comments {
			m.addComment(number, c.Author.Login, c.Body, c.CreatedAt)
		}
	}
	return m
}

func TestAuditOfAFileAndOfARepository(t *testing.T) {
	t.Parallel()
	m := mockOfExport(t)
	rest := t.TempDir() // comments sort before the issues that hold their titles
	for name, items := range map[string]any{"comments.json": [][]mockComment{m.comments[:3], m.comments[3:]}, "issues.json": m.issues} {
		text, _ := json.Marshal(items)
		if err := os.WriteFile(filepath.Join(rest, name), text, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	want := map[string]string{
		"DNS lookups time out after a restart": "[1.30 warn][1.29 warn][1.28 pass]",
		"Snapshot restore drops a label":       "[1.30 pass][1.29 fail][1.28 ]",
		"Rotate the serving certificate":       "[1.30 pass][1.29 inconclusive]",
	}
	for _, inputs := range [][]string{{examples + "export.json"}, {"--repo=example/distro"}, {rest}, {examples + "export.json", rest}} {
		o := m.env().run(t, "", append([]string{"audit", "-o=json"}, inputs...)...)
		a := decodeAudit(t, o)
		if diff := cmp.Diff(want, matrixOf(a)); diff != "" {
			t.Errorf("%v (-want +got):\n%s", inputs, diff)
		}
		if totals := (audit.Totals{Pass: 3, Warn: 2, Fail: 2, Inconclusive: 1}); a.Totals != totals || o.code != exitFail || len(a.Partial) > 0 {
			t.Errorf("%v: exit %d, %+v, partial %q", inputs, o.code, a.Totals, a.Partial)
		}
		reused := a.Validations[0].Findings[0]
		if reused.Rule != "evidence-reused" || !cmp.Equal(reused.Others, []string{"https://github.com/example/distro/issues/102#issuecomment-9003"}) {
			t.Errorf("%v: the first finding is %+v", inputs, reused)
		}
	}
}

func TestAuditFilters(t *testing.T) {
	t.Parallel()
	m := mockOfExport(t)
	for flag, want := range map[string]audit.Totals{
		"--label=dns":        {Pass: 1, Warn: 2},
		"--milestone=may":    {Pass: 3, Warn: 2, Fail: 2, Inconclusive: 1},
		"--since=2024-05-01": {Pass: 1, Fail: 1, Inconclusive: 1},
		"--author=QA-2":      {Pass: 2, Fail: 1, Inconclusive: 1},
	} {
		if got := decodeAudit(t, m.env().run(t, "", "audit", "-o=json", "--repo=example/distro", flag)); got.Totals != want {
			t.Errorf("%s: %+v, want %+v", flag, got.Totals, want)
		}
	}
	byAuthor := matrixOf(decodeAudit(t, m.env().run(t, "", "audit", "-o=json", examples+"export.json", "--author=qa-2")))
	if got := byAuthor["DNS lookups time out after a restart"]; got != "[1.28 pass]" {
		t.Errorf("another author's validations show as %s, and must be no gaps", got)
	}
}

func TestAuditKeepsWhatItJudged(t *testing.T) {
	t.Parallel()
	m := mockOfExport(t)
	m.fault = func(w http.ResponseWriter, r *http.Request, _ http.Handler) bool {
		spent := strings.HasSuffix(r.URL.Path, "/comments") && r.URL.Query().Get("page") == "2"
		if spent {
			w.Header().Set("Retry-After", "3000")
			refuse(w, http.StatusForbidden, "API rate limit exceeded")
		}
		return spent
	}
	capped := `[{"title":"Busy","comments":[` + strings.Repeat(`{"body":"+1"},`, 99) + `{"body":"+1"}]}]`
	export := read(t, examples+"export.json")
	half, _, _ := strings.Cut(export, "Snapshot")
	for why, o := range map[string]outcome{
		"rate limit":   m.env().run(t, "", "audit", "-o=json", "--repo=example/distro"),
		"cut off":      m.env().run(t, half, "audit", "-o=json"),
		"first 100":    m.env().run(t, capped, "audit", "-o=json", "-", examples+"session.txt"),
		"no such file": m.env().run(t, "", "audit", "-o=json", "missing.json", examples+"session.txt"),
		"interrupted":  interruptedAudit(t, half),
	} {
		if a := decodeAudit(t, o); o.code != exitInconclusive || len(a.Validations) == 0 || len(a.Partial) != 1 || !strings.Contains(a.Partial[0], why) {
			t.Errorf("%s: exit %d, %d validations, partial %q", why, o.code, len(a.Validations), a.Partial)
		}
	}
}

// interruptedAudit audits a pipe that gives text and then stalls, and cancels it.
func interruptedAudit(t *testing.T, text string) outcome {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	reader, writer := io.Pipe()
	defer writer.Close()
	go func() {
		for _, piece := range []string{text, strings.Repeat("x", 1<<18)} { // the second pushes the first through every buffer
			_, _ = io.WriteString(writer, piece)
		}
		cancel()
	}()
	var stdout, stderr strings.Builder
	e := offline()
	e.stdin, e.stdout, e.stderr = reader, &stdout, &stderr
	return outcome{run(ctx, []string{"audit", "-o=json"}, e), stdout.String(), stderr.String()}
}

// TestAuditPageInChromium loads the page with hostile titles in a real browser.
func TestAuditPageInChromium(t *testing.T) {
	t.Parallel()
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	export := strings.ReplaceAll(read(t, examples+"export.json"), "Rotate the", "<script>document.title='x'</script><img src=x> the")
	dir := t.TempDir()
	page := filepath.Join(dir, "audit.html")
	if err := os.WriteFile(page, []byte(offline().run(t, export, "audit", "-o=html").stdout), 0o600); err != nil {
		t.Fatal(err)
	}
	args := strings.Fields("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync --dump-dom")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it will not start as root with one
	}
	dom, err := exec.CommandContext(t.Context(), chromium, append(args, "--user-data-dir="+filepath.Join(dir, "profile"), "file://"+page)...).Output() //nolint:gosec // the test chooses the program
	if err != nil {
		t.Fatal(err)
	}
	for fragment, want := range map[string]int{
		"<title>rvparse audit</title>": 1, `class="mark gap"`: 1, "<rect ": 7, "<details>": 8, "<script": 0, "<img": 0, "<link": 0,
	} {
		if got := strings.Count(string(dom), fragment); got != want {
			t.Errorf("the page has %d of %s, want %d", got, fragment, want)
		}
	}
}
