package report

import (
	"slices"

	"github.com/rvparse/rvparse/internal/redact"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/audit"
	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/compare"
)

// masker returns the masker that o asks for. A nil one masks nothing.
func (o Options) masker(secrets []record.Secret, addresses *redact.Addresses) *redact.Masker {
	switch {
	case o.NoRedact && o.MaskAddresses:
		return redact.AddressesOnly(addresses)
	case o.NoRedact:
		return nil
	case o.MaskAddresses:
		return redact.New(secrets, addresses)
	default:
		return redact.New(secrets, nil)
	}
}

func secretsOf(r check.Result) []record.Secret {
	if r.Record == nil {
		return nil
	}
	return r.Record.Secrets
}

// reportMasker masks the secrets of each validation in all of them.
func reportMasker(r check.Report, opts Options) *redact.Masker {
	var secrets []record.Secret
	for _, result := range r.Validations {
		secrets = append(secrets, secretsOf(result)...)
	}
	return opts.masker(secrets, new(redact.Addresses))
}

// maskReport masks the results, but not their records, which JSON and JUnit do not show.
func maskReport(m *redact.Masker, r check.Report) check.Report {
	r.Validations = slices.Clone(r.Validations)
	for i := range r.Validations {
		maskResult(m, &r.Validations[i])
	}
	return r
}

// withMaskedRecords gives each result a masked record, or an empty one if it has none.
func withMaskedRecords(m *redact.Masker, r check.Report) check.Report {
	r.Validations = slices.Clone(r.Validations)
	for i, result := range r.Validations {
		var masked record.Validation
		if result.Record != nil {
			masked = maskValidation(m, *result.Record)
		}
		r.Validations[i].Record = &masked
	}
	return r
}

// maskResult searches all of r, unless its record shows that the parser found no secret.
// It changes r itself, but none of the slices that r shares.
func maskResult(m *redact.Masker, r *check.Result) {
	if !m.Idle() || r.Record == nil {
		redact.InPlace(m, r)
	} else {
		maskUnparsed(m, r)
	}
}

// maskUnparsed does not search again the findings that quote only the parser's lines.
// The others may quote a flag or the name of another input.
func maskUnparsed(m *redact.Masker, r *check.Result) {
	quotesMore := func(f check.Finding) bool { return f.Line == 0 || f.Waived != "" || len(f.Others) > 0 }
	findings := r.Findings
	if slices.ContainsFunc(findings, quotesMore) {
		findings = slices.Clone(findings)
	}
	for i := range findings {
		if quotesMore(findings[i]) {
			redact.InPlace(m, &findings[i])
		}
	}
	releases, countsOn := r.Releases, r.CountsOn // mere numbers
	r.Findings = nil
	r.Releases = nil
	r.CountsOn = nil
	redact.InPlace(m, r)
	r.Findings = findings
	r.Releases = releases
	r.CountsOn = countsOn
}

// maskValidations masks the secrets of each validation in all of them.
func maskValidations(validations []record.Validation, opts Options) []record.Validation {
	var secrets []record.Secret
	for _, v := range validations {
		secrets = append(secrets, v.Secrets...)
	}
	m := opts.masker(secrets, new(redact.Addresses))
	masked := make([]record.Validation, len(validations))
	for i, v := range validations {
		masked[i] = maskValidation(m, v)
	}
	if !m.Idle() {
		keepVerdictsOfRecords(m, validations, masked)
	}
	return masked
}

// maskValidation does not search the rows and the text again, where the parser
// found no secret. They are nearly all of a large validation.
func maskValidation(m *redact.Masker, v record.Validation) record.Validation {
	if !m.Idle() {
		v.Snippets = maskSnippets(m, v)
		return redact.Value(m, v)
	}
	masked := v
	masked.Resources = nil
	masked.Text = ""
	masked = redact.Value(m, masked)
	masked.Resources = v.Resources
	masked.Text = v.Text
	return masked
}

// maskSnippets masks each field that stands on the line of a secret. Apart from
// its key and its place, a short secret could not be told from any other value.
func maskSnippets(m *redact.Masker, v record.Validation) []record.Snippet {
	if !m.MasksSecrets() {
		return v.Snippets
	}
	secretLines := map[int]bool{}
	for _, secret := range v.Secrets {
		secretLines[secret.Line] = true
	}
	snippets := slices.Clone(v.Snippets)
	for i := range snippets {
		fields := slices.Clone(snippets[i].Fields)
		for j, f := range fields {
			below := f.Line + 1 // where a value that goes on from a "|" starts
			if secretLines[f.Line] || secretLines[below] && !startsField(fields[j+1:], below) {
				fields[j].Value = redact.Mask
			}
		}
		snippets[i].Fields = fields
	}
	return snippets
}

func startsField(fields []record.Field, line int) bool {
	return len(fields) > 0 && fields[0].Line == line
}

func maskDiff(d compare.Diff, opts Options) compare.Diff {
	m := opts.masker(d.Secrets, new(redact.Addresses))
	d.Changes = maskSettings(m, d.Changes)
	d.NotShown = maskSettings(m, d.NotShown)
	return redact.Value(m, d)
}

// maskSettings masks the values of a changed setting with its key, which says whether they are secret.
func maskSettings(m *redact.Masker, changes []compare.Change) []compare.Change {
	changes = slices.Clone(changes)
	for i := range changes {
		c := &changes[i]
		if c.Type == compare.Setting {
			c.From = redact.Value(m, record.Setting{Key: c.Subject, Value: c.From}).Value
			c.To = redact.Value(m, record.Setting{Key: c.Subject, Value: c.To}).Value
		}
	}
	return changes
}

// maskAudit masks each validation by the secrets of its own thread, and the
// matrix by all: one table for every finding would slow as the audit grows.
func maskAudit(a audit.Audit, opts Options) audit.Audit {
	addresses := new(redact.Addresses)
	var all []record.Secret
	results := slices.Clone(a.Validations)
	for i := range results {
		r := &results[i]
		all = append(all, secretsOf(*r)...)
		m := opts.masker(secretsOf(*r), addresses)
		if m.Idle() { // in an audit, a result with no secrets has no record
			maskUnparsed(m, r)
		} else {
			redact.InPlace(m, r)
		}
	}
	a.Validations = nil
	a = redact.Value(opts.masker(all, addresses), a)
	a.Validations = results
	return a
}
