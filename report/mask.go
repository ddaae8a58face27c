package report

import (
	"slices"

	"github.com/rvparse/rvparse/internal/redact"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/audit"
	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/compare"
)

func (o Options) masker(secrets []record.Secret, addresses *redact.Addresses) *redact.Masker {
	switch {
	case o.NoRedact:
		return nil
	case !o.MaskAddresses:
		addresses = nil
	}
	return redact.New(secrets, addresses)
}

// maskRecords spares the bulk of v a second search where the parser's found nothing.
func maskRecords(m *redact.Masker, v record.Validation) record.Validation {
	if !m.Idle() {
		return redact.Value(m, v)
	}
	resources, text := v.Resources, v.Text
	v.Resources, v.Text = nil, ""
	v = redact.Value(m, v)
	v.Resources, v.Text = resources, text
	return v
}

// maskResult spares the findings on objects in the same way. The others may
// quote a flag, which the parser did not search.
func maskResult(m *redact.Masker, r check.Result) check.Result {
	if !m.Idle() || r.Record == nil {
		return redact.Value(m, r)
	}
	findings := r.Findings
	r.Findings = nil
	r = redact.Value(m, r)
	r.Findings = slices.Clone(findings)
	for i := range findings {
		if f := &r.Findings[i]; f.Line == 0 || f.Waived != "" {
			*f = redact.Value(m, *f)
		}
	}
	return r
}

// maskDiff knows that a setting's key says whether its values are secret.
func maskDiff(m *redact.Masker, d compare.Diff) compare.Diff {
	d.Changes, d.NotShown = slices.Clone(d.Changes), slices.Clone(d.NotShown)
	for _, changes := range [][]compare.Change{d.Changes, d.NotShown} {
		for i := range changes {
			if c := &changes[i]; c.Type == compare.Setting {
				c.From = redact.Value(m, record.Setting{Key: c.Subject, Value: c.From}).Value
				c.To = redact.Value(m, record.Setting{Key: c.Subject, Value: c.To}).Value
			}
		}
	}
	return redact.Value(m, d)
}

// maskAudit masks each validation by its own secrets: one table of all of them
// would grow with the audit.
func maskAudit(a audit.Audit, opts Options) audit.Audit {
	addresses := new(redact.Addresses)
	results := slices.Clone(a.Validations)
	for i, r := range results {
		var secrets []record.Secret
		if r.Record != nil {
			secrets = r.Record.Secrets
		}
		results[i] = redact.Value(opts.masker(secrets, addresses), r)
	}
	a.Validations = nil
	a = redact.Value(opts.masker(nil, addresses), a)
	a.Validations = results
	return a
}
