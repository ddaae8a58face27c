package report_test

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	goldmark "github.com/yuin/goldmark/v2/parser"
	"pgregory.net/rapid"

	"github.com/rvparse/rvparse/internal/kubetest"
	"github.com/rvparse/rvparse/internal/posted"
	"github.com/rvparse/rvparse/parser"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report"
	"github.com/rvparse/rvparse/report/audit"
	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/compare"
)

func TestMain(m *testing.M) {
	kubetest.Seed()
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse(input string, opts parser.Options) []record.Validation {
	opts.Now = time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC)
	return must(parser.Parse(strings.NewReader(input), opts))
}

func render(write func(*bytes.Buffer) error) string {
	var out bytes.Buffer
	return must(&out, write(&out)).String()
}

func write(r check.Report, opts report.Options) string {
	return render(func(out *bytes.Buffer) error { return report.Write(out, r, opts) })
}

func auditOf(validations []record.Validation) audit.Audit {
	return audit.Run(func(yield func(record.Validation, error) bool) {
		for _, v := range validations {
			yield(v, nil)
		}
	}, record.Terms{})
}

// hostile returns a validation with payload in every place that a report quotes.
func hostile(payload string) ([]record.Validation, record.Terms) {
	input := strings.ReplaceAll(`PRETTY_NAME="P"
Config.yaml:
cni: P
Steps
1. P
Results
$ kubectl get pods P
error: P
$ kubectl get widgets
NAME   READY   STATUS
w      False   P
`+"P\n", "P\"", payload+`"`)
	input = regexp.MustCompile(`\bP\b`).ReplaceAllLiteralString(input, payload)
	validations := parse(input, parser.Options{Title: "[Release-1.28] " + payload, Source: payload, Expect: []record.Claim{{Kind: record.ClaimComponent, Subject: payload, Value: payload}}})
	validations[0].Author = payload
	return validations, record.Terms{Waivers: []record.Waiver{{Rule: "not-ready", Reason: payload}, {Rule: "job", Glob: payload, Reason: "x"}}}
}

// TestInputNeverBecomesMarkup parses our own Markdown as GitHub would. Whatever
// the input says must come out in a code span or a fence, and nowhere else.
func TestInputNeverBecomesMarkup(t *testing.T) {
	t.Parallel()
	pieces := rapid.SampledFrom([]string{
		"@evil", "#26", "GH-26", "https://evil.test", "<b>evil</b>", "[evil](x)", "`", "``", "```", "|", `\`, `\|`, "*", " ", "-->", "</details>", "\x1b[2J", "token: `",
	})
	suspect := regexp.MustCompile(`evil|[#-]26|\x1b`)
	rapid.Check(t, func(t *rapid.T) {
		validations, terms := hostile("evil" + strings.Join(rapid.SliceOfN(pieces, 1, 5).Draw(t, "pieces"), "") + "evil")
		diff := must(compare.Validations(parse("cni: x\nk3s version v1.28.1+k3s1 (1a2b3c4d)", parser.Options{}), validations, record.Terms{}))
		for _, markdown := range []string{
			write(check.Run(validations, terms), report.Options{}),
			write(check.Run(append(validations, validations...), record.Terms{}), report.Options{}),
			render(func(out *bytes.Buffer) error { return report.WriteDiff(out, diff, report.Options{}) }),
			render(func(out *bytes.Buffer) error { return report.WriteAudit(out, auditOf(validations), report.Options{}) }),
		} {
			source := []byte(markdown)
			root := goldmark.New(goldmark.WithExtensions(extension.NewGFMParser())).Parse(source)
			_ = ast.Walk(root, func(node ast.Node, _ bool) (ast.WalkStatus, error) {
				var shown []byte
				switch n := node.(type) {
				case *ast.CodeSpan, *ast.CodeBlock:
					return ast.WalkSkipChildren, nil
				case *ast.Text:
					shown = []byte(n.Value.Value(source))
				case *ast.HTMLBlock:
					shown = n.Value.Bytes(source)
				case *ast.Link, *ast.AutoLink, *ast.Image, *ast.RawHTML, *ast.Emphasis, *ast.Strong:
					shown = []byte("evil " + n.Kind().String())
				}
				if suspect.Match(shown) {
					t.Fatalf("%q is outside code in:\n%s", shown, markdown)
				}
				return ast.WalkContinue, nil
			})
		}
	})
}

func TestInputStaysTextInOtherFormats(t *testing.T) {
	t.Parallel()
	validations, terms := hostile("=1+1<script>\x1b]0;x\a\u202e")
	for _, format := range []report.Format{report.Text, report.HTML, report.JUnit} {
		out := write(check.Run(validations, terms), report.Options{Format: format})
		if strings.ContainsAny(out, "\x1b\a\u202e") || format != report.Text && strings.Contains(out, "<script") {
			t.Errorf("%s lets it through:\n%s", format, out)
		}
	}
	sheet := render(func(out *bytes.Buffer) error {
		return report.WriteAudit(out, auditOf(validations), report.Options{Format: report.CSV})
	})
	if rows := must(csv.NewReader(strings.NewReader(sheet)).ReadAll()); !strings.HasPrefix(rows[1][1], "'=1+1") || !strings.HasPrefix(rows[1][3], "'=") {
		t.Errorf("a cell starts a formula: %q", rows[1])
	}
}

func TestTextFitsANarrowTerminal(t *testing.T) {
	t.Parallel()
	result := check.Run(parse(string(must(os.ReadFile("../fixtures/examples/validation.txt"))), parser.Options{}), record.Terms{})
	coloured := write(result, report.Options{Format: report.Text, Width: 40, Color: true})
	bare := regexp.MustCompile("\x1b\\[[0-9;]+m").ReplaceAllString(coloured, "")
	if bare == coloured || bare != write(result, report.Options{Format: report.Text, Width: 40}) {
		t.Errorf("colour changes more than colour:\n%s", coloured)
	}
	for l := range strings.Lines(bare) {
		if runewidth.StringWidth(l) > 40 {
			t.Errorf("too wide: %q", l)
		}
	}
}

func healthyRows(n int) (rows [][]string) {
	for i := range n {
		rows = append(rows, []string{"team", fmt.Sprintf("wörker-%05d", i), "1/1", "Running", "0", "9m"})
	}
	return rows
}

func podsAsJSON(n int, last, indent string) string {
	items := make([]json.RawMessage, n)
	for i := range items {
		state := `"ready":true,"state":{"running":{}}`
		if i == n-1 {
			state = last
		}
		items[i] = json.RawMessage(fmt.Sprintf(`{"kind":"Pod","metadata":{"name":"p%04d","namespace":"a","creationTimestamp":"2024-12-31T23:59:00Z"},`+
			`"status":{"phase":"Running","containerStatuses":[{"image":"rancher/hardened-coredns:v1.%d.0",%s}]}}`, i, 9+i/(n-1), state))
	}
	list := must(json.Marshal(map[string]any{"apiVersion": "v1", "items": items}))
	if indent == "" {
		return string(list)
	}
	return render(func(out *bytes.Buffer) error { return json.Indent(out, list, "", indent) })
}

// TestLargeReportsFitAndReadBack puts what decides each verdict past the part
// of the evidence that would fit.
func TestLargeReportsFitAndReadBack(t *testing.T) {
	t.Parallel()
	pods := func(rows ...[]string) string {
		return "$ kubectl get pods -A\n" + kubetest.Table(append(append([][]string{kubetest.PodHeader}, healthyRows(3000)...), rows...))
	}
	row := strings.Fields
	noise := strings.Repeat("I0102 15:04:05 a log line\nand `````` another\n", 4000)
	coredns := parser.Options{Expect: []record.Claim{{Kind: record.ClaimComponent, Subject: "coredns", Value: "v1.10.0"}}}
	bumps := "Bump zlib to v1.2.0\ndiff --git a/f b/f\n" + strings.Repeat("@@ -1 +1 @@\n-a/other:v1.0\n+a/other:v1.1\n", 4000) + "@@ -1 +1 @@\n-a/zlib:v1.0.0\n+a/zlib:v1.1.0\n"
	for name, c := range map[string]struct {
		input string
		opts  parser.Options
		want  check.Verdict
	}{
		"healthy":         {input: pods(), want: check.Pass},
		"one failure":     {input: pods(row("z web 0/1 Error 0 9m")), want: check.Fail},
		"many failures":   {input: kubetest.Listing(60_000), want: check.Fail},
		"a retry":         {input: pods(row("z job-b2c4d 0/1 Error 0 9m"), row("z job-x7k2p 0/1 Completed 0 8m")), want: check.Pass},
		"a ready sibling": {input: pods(row("z web-b2c4d 0/1 Pending 0 9m"), row("z web-x7k2p 1/1 Running 0 9m")), want: check.Warn},
		"listed again":    {input: pods(row("z web 0/1 Error 0 9m")) + pods(row("z web 1/1 Running 0 9m")), want: check.Pass},
		"a reproduction":  {input: "## Reproduction\n" + pods(row("z old 0/1 Error 0 9m")) + "## Validation\n" + pods(), want: check.Pass},
		"an unread row":   {input: pods(row("z web ? ? ? ?")), want: check.Warn},
		"an older row":    {input: "Validated on v1.28.6+k3s1\n" + pods() + "$ kubectl get no\nn1   Ready   <none>   1m   v1.28.6+k3s1\n", want: check.Warn},
		"behind logs":     {input: "```\n" + noise + "```\n" + pods(row("z web 0/1 Error 0 9m")), want: check.Fail},
		"a long line":     {input: strings.Repeat("é", 200_000) + "\n" + pods(), want: check.Pass},
		"objects":         {input: podsAsJSON(400, `"ready":true,"state":{"running":{}}`, "  "), opts: coredns, want: check.Pass},
		"a young object":  {input: podsAsJSON(400, `"state":{"running":{}}`, "  "), want: check.Warn},
		"one-line JSON":   {input: podsAsJSON(400, `"state":{"waiting":{"reason":"ErrImagePull"}}`, ""), want: check.Fail},
		"a commit":        {input: bumps, want: check.Fail},
		"many commits":    {input: strings.Repeat("commit 1111111\n\n    Bump x to v1.1\n\ndiff --git a/f b/f\n@@ -1 +1 @@\n-a/x:v1.0\n+a/x:v1.1\n", 500), want: check.Pass},
	} {
		result := check.Run(parse(c.input, c.opts), record.Terms{})
		markdown := write(result, report.Options{})
		again := check.Run(must(parser.Parse(strings.NewReader(markdown), parser.Options{})), record.Terms{})
		said := strings.Contains(markdown, "are left out") || strings.Contains(markdown, "The worst 12 of the 500")
		if len(markdown) > posted.Limit || !utf8.ValidString(markdown) || !said || result.Verdict != c.want || again.Verdict != c.want {
			t.Errorf("%s: %d bytes, %s and read back %s, want %s:\n%.1500s", name, len(markdown), result.Verdict, again.Verdict, c.want, markdown)
		}
	}
}

func TestUnknownFormat(t *testing.T) {
	t.Parallel()
	if err := report.Write(&bytes.Buffer{}, check.Report{}, report.Options{Format: report.CSV}); err == nil {
		t.Error("a report was written as CSV")
	}
	if out := write(check.Report{}, report.Options{}); !strings.Contains(out, "INCONCLUSIVE") {
		t.Errorf("the zero report reads:\n%s", out)
	}
}
