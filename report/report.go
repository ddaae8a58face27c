// Package report writes results, records, diffs and audits, for people and for
// programs. It decides nothing.
//
// Every writer masks the secrets that the parser found, and keeps input text
// from becoming markup, a mention, a formula or a terminal's control code. The
// same value and options give the same bytes.
//
// Exported names and JSON fields keep working in every later release, and every
// later release reads back the Markdown reports and the records written by this one.
package report

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/rvparse/rvparse/internal/recordjson"
	"github.com/rvparse/rvparse/internal/redact"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/audit"
	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/compare"
)

// A Format is a kind of output. Each writer says which it takes.
type Format string

// The formats.
const (
	Text      Format = "text"
	Markdown  Format = "markdown"
	JSON      Format = "json"
	JSONLines Format = "jsonl"
	HTML      Format = "html"
	JUnit     Format = "junit"
	CSV       Format = "csv"
)

// Options say how to write. The zero value is Markdown, or JSON for records,
// with secrets masked.
type Options struct {
	Format Format
	// Color and Width are for Text. With no Width, lines are not wrapped.
	Color bool
	Width int
	// Strict makes failures of warnings in JUnit.
	Strict bool
	// MaskAddresses gives each IP address and ip-… host name a placeholder.
	MaskAddresses bool
	// NoRedact masks nothing at all.
	NoRedact bool
}

// Write writes a report as Markdown, Text, JSON, HTML or JUnit.
//
// Markdown fits in a GitHub comment, and holds the evidence: parsing it gives
// the same verdict again.
func Write(w io.Writer, r check.Report, opts Options) error {
	var secrets []record.Secret
	for _, result := range r.Validations {
		if result.Record != nil {
			secrets = append(secrets, result.Record.Secrets...)
		}
	}
	m := opts.masker(secrets, new(redact.Addresses))
	masked := check.Report{Verdict: r.Verdict, Validations: make([]check.Result, len(r.Validations))}
	for i, result := range r.Validations {
		masked.Validations[i] = maskResult(m, result)
	}
	return write(w, opts.Format, "a report", func(out *bufio.Writer) bool {
		switch opts.Format {
		case Markdown, "":
			out.Write(postable(r.Verdict, pagesOf(masked, m)))
		case Text:
			writeText(out, reportDocument(r.Verdict, pagesOf(masked, m), terminalLimits), opts)
		case HTML:
			writeHTML(out, "rvparse report", reportDocument(r.Verdict, pagesOf(masked, m), pageLimits))
		case JSON:
			writeJSON(out, "rvparse.report/v1", check.Report{Verdict: masked.Verdict}, slices.Values(masked.Validations))
		case JUnit:
			writeJUnit(out, masked, opts.Strict)
		default:
			return false
		}
		return true
	})
}

// WriteRecords writes what the parser read as JSON, JSONLines or Text. The
// parser reads either JSON form back.
func WriteRecords(w io.Writer, validations []record.Validation, opts Options) error {
	var secrets []record.Secret
	for _, v := range validations {
		secrets = append(secrets, v.Secrets...)
	}
	m := opts.masker(secrets, new(redact.Addresses))
	masked := make([]record.Validation, len(validations))
	for i, v := range validations {
		masked[i] = maskRecords(m, v)
	}
	return write(w, opts.Format, "records", func(out *bufio.Writer) bool {
		switch opts.Format {
		case JSON, "":
			recordjson.WriteDocument(out, masked)
		case JSONLines:
			recordjson.WriteLines(out, masked)
		case Text:
			writeRecordLines(out, masked)
		default:
			return false
		}
		return true
	})
}

// WriteDiff writes a diff as Markdown, Text or JSON.
func WriteDiff(w io.Writer, d compare.Diff, opts Options) error {
	d = maskDiff(opts.masker(d.Secrets, new(redact.Addresses)), d)
	return write(w, opts.Format, "a diff", func(out *bufio.Writer) bool {
		switch opts.Format {
		case Markdown, "":
			writeMarkdown(out, diffDocument(d))
		case Text:
			writeText(out, diffDocument(d), opts)
		case JSON:
			writeJSON(out, "rvparse.diff/v1", d, nil)
		default:
			return false
		}
		return true
	})
}

// WriteAudit writes an audit as Markdown, Text, JSON, CSV or HTML.
func WriteAudit(w io.Writer, a audit.Audit, opts Options) error {
	a = maskAudit(a, opts)
	return write(w, opts.Format, "an audit", func(out *bufio.Writer) bool {
		switch opts.Format {
		case Markdown, "":
			writeMarkdown(out, auditDocument(a, false))
		case Text:
			writeText(out, auditDocument(a, false), opts)
		case HTML:
			writeHTML(out, "rvparse audit", auditDocument(a, true))
		case JSON:
			results := a.Validations
			a.Validations = nil
			writeJSON(out, "rvparse.audit/v1", a, slices.Values(results))
		case CSV:
			writeCSV(out, a)
		default:
			return false
		}
		return true
	})
}

// write buffers what body writes. A bufio.Writer keeps its first error, so the
// writers need not check theirs. body returns false for a format it lacks.
func write(w io.Writer, format Format, what string, body func(*bufio.Writer) bool) error {
	out := bufio.NewWriterSize(w, 1<<16)
	if !body(out) {
		return fmt.Errorf("cannot write %s as %q", what, format)
	}
	return out.Flush()
}
