package report

import (
	"cmp"
	"encoding/xml"
	"io"
	"strings"

	"github.com/rvparse/rvparse/report/check"
	"github.com/rvparse/rvparse/report/internal/words"
)

type junitCounts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name string `xml:"name,attr"`
	junitCounts
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
}

// writeJUnit writes a suite for each validation that counts, with a case for its
// verdict and one for each finding but the notes. An inconclusive verdict is an
// error, so that a build server never shows it green.
func writeJUnit(w io.Writer, r check.Report, strict bool) {
	var all junitSuites
	for _, result := range r.Validations {
		if result.Superseded {
			continue
		}
		suite := junitSuite{Name: printable(cmp.Or(result.Title, result.Source, "rvparse"))}
		verdict := junitCase{Class: "rvparse", Name: "something was checked", Output: plain(headline(result) + "\n" + summary(result))}
		if result.Verdict != check.Pass && result.Verdict != check.Warn && result.Verdict != check.Fail {
			verdict.Error = &junitProblem{plain(result.Reason), string(check.Inconclusive)}
			suite.Errors++
		}
		suite.Cases = append(suite.Cases, verdict)
		for _, f := range result.Findings {
			if f.Level == check.LevelNote && f.Waived == "" {
				continue
			}
			c := junitCase{Class: "rvparse." + f.Rule, Name: strings.TrimSpace(printable(f.Subject) + words.At(f.Line)), Output: plain(messageOf(f))}
			if f.Level == check.LevelFail || f.Level == check.LevelWarn && strict {
				c.Failure, c.Output = &junitProblem{c.Output, string(f.Level)}, ""
				suite.Failures++
			}
			c.Name = cmp.Or(c.Name, f.Rule)
			suite.Cases = append(suite.Cases, c)
		}
		suite.Tests = len(suite.Cases)
		all.junitCounts = junitCounts{all.Tests + suite.Tests, all.Failures + suite.Failures, all.Errors + suite.Errors}
		all.Suites = append(all.Suites, suite)
	}
	put(w, xml.Header)
	enc := xml.NewEncoder(w)
	enc.Indent("", "  ")
	_ = enc.Encode(all) // w keeps its error
	put(w, "\n")
}
