package report

import (
	"errors"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/internal/words"
)

// Err returns nil if r passes, and otherwise an error of one masked line, for
// the message of a failing test: the verdict, and the main reason for it.
// Warnings make an error only with opts.Strict.
func Err(r check.Report, opts Options) error {
	strictWarning := opts.Strict && r.Verdict == check.Warn
	if passes(r.Verdict) && !strictWarning {
		return nil
	}
	i := slices.IndexFunc(r.Validations, func(result check.Result) bool {
		return result.Verdict == r.Verdict && !result.Superseded
	})
	if i < 0 {
		return errors.New(verdictName(r.Verdict))
	}
	const maxBytes = 300
	worst := r.Validations[i]
	text := verdictName(worst.Verdict) + problemCounts(worst)
	worst.Findings = firstN(worst.Findings, 1)
	maskResult(reportMasker(r, opts), &worst)
	reason, finding := mainReason(worst)
	text += ": " + strings.TrimSuffix(words.ClipProse(reason, maxBytes), ".") + words.At(finding.Line)
	return errors.New(words.Plain(text))
}
