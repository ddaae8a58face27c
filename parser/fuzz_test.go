package parser_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/rvparse/rvparse/internal/posted"
	"github.com/rvparse/rvparse/internal/recordjson"
	"github.com/rvparse/rvparse/parser"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report"
	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/compare"
)

// Each target starts from the fixtures of one family of readers.

func FuzzComment(f *testing.F) { fuzz(f, "comments/*.txt", "examples/validation.txt") }
func FuzzKubectl(f *testing.F) { fuzz(f, "kubectl/*.txt") }
func FuzzCommit(f *testing.F)  { fuzz(f, "bumps/*.txt") }
func FuzzStored(f *testing.F)  { fuzz(f, "examples/export.json", "v1/re*") }

const planted = "Planted7Secret4Value"

func fuzz(f *testing.F, patterns ...string) {
	f.Helper()
	const largestSeed = 8000
	for _, pattern := range patterns {
		names, _ := filepath.Glob("../fixtures/" + pattern)
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(string(text[:min(len(text), largestSeed)]))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		// The secret is given once under its key, and echoed wherever the text says "rke2".
		if !strings.ContainsAny(text[:min(len(text), 4)], "{[\ufffd") && !strings.Contains(text, posted.Marker) {
			text = strings.Replace(text, "rke2", planted, 2) + "\n\ntoken: " + planted + "\n"
		}
		validations, err := parser.Parse(strings.NewReader(text), parser.Options{Now: time.Unix(1e9, 0)})
		if err != nil {
			return
		}
		result := check.Run(validations, record.Terms{})
		if !strings.Contains(text, recordjson.Schema) { // stored records bring their own numbers
			checkLines(t, result, strings.Count(text, "\n")+strings.Count(text, `\n`)+strings.Count(text, `\u000`)+2)
		}
		checkOutputs(t, validations, result)
	})
}

func checkLines(t *testing.T, result check.Report, last int) {
	t.Helper()
	for _, r := range result.Validations {
		var lines []int
		for list := range recordjson.Lists(r.Record) {
			for i := range list.Items.Len() {
				lines = append(lines, int(list.Items.Index(i).FieldByName("Line").Int()))
			}
		}
		for _, f := range r.Findings {
			lines = append(append(lines, f.Line), f.Related...)
		}
		for _, line := range lines {
			if line < 0 || line > last {
				t.Fatalf("line %d is outside the input's %d", line, last)
			}
		}
	}
}

func checkOutputs(t *testing.T, validations []record.Validation, result check.Report) {
	t.Helper()
	var out bytes.Buffer
	written := func(format report.Format, err error) {
		t.Helper()
		if err != nil || bytes.Contains(out.Bytes(), []byte(planted)) || !utf8.Valid(out.Bytes()) || bytes.ContainsRune(out.Bytes(), '\x1b') ||
			format == report.Markdown && out.Len() > posted.Limit {
			t.Fatalf("%s (error %v):\n%s", format, err, out.Bytes())
		}
		out.Reset()
	}
	for _, format := range []report.Format{report.Markdown, report.Text, report.JSON, report.HTML, report.JUnit} {
		written(format, report.Write(&out, result, report.Options{Format: format, Width: 60}))
	}
	for _, format := range []report.Format{report.JSON, report.JSONLines, report.Text} {
		written(format, report.WriteRecords(&out, validations, report.Options{Format: format, MaskAddresses: true}))
	}
	if diff, err := compare.Phases(validations, record.Terms{}); err == nil {
		written(report.Text, report.WriteDiff(&out, diff, report.Options{Format: report.Text}))
	}
}
