package transcript

import (
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/internal/claim"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/phase"
	"github.com/rvparse/rvparse/parser/internal/shell"
	"github.com/rvparse/rvparse/parser/record"
)

// A lead says whether the lines to come may go on with a claim.
type lead int

const (
	noLead     lead = iota
	labelLead       // after "Validated on master": only "Commit: …" and the like
	listLead        // after "Validated on:": any line that just names builds
	brokenLead      // after "Issue found on:"
)

// readText reads a line of no set form: a setting, a claim, a step, a line of
// output, or none of them.
func (r *reader) readText(l line.Line, st style) {
	s := l.Words()
	if r.command.Heredoc != "" && strings.Trim(s, `'"`) == r.command.Heredoc {
		r.under(shell.Command{}, 0)
		return
	}
	if r.readSetting(l) || r.os.read(s) {
		return
	}
	statement := r.readClaims(l, st)
	said := len(statement.Claims) > 0 || statement.Validated || statement.Reproduced
	if !said && r.readOutput(l, st) {
		return
	}
	prose := st&inCode == 0
	if prose && (isSentence(s) && ascii.Upper.Starts(s) || said) {
		r.printing = false
	}
	if prose && ascii.Upper.Starts(s) && strings.HasSuffix(s, ":") && strings.Count(s, " ") < 2 {
		r.markers = append(r.markers, phase.Marker{Line: l.No, Role: phase.Heading})
	}
	switch {
	case prose && r.section == stepsSection && (!r.printing || isListItem(s)):
		r.addStep(s)
	case (!r.printing || r.command.Program == "uname" || r.command.Program == "cat") && r.readEnvironment(s), said:
	case (r.printing || !prose) && showsSickPod(s):
		r.v.Unread = append(r.v.Unread, record.Unread{Line: l.No, EndLine: l.No, Command: r.command.Text, Kind: kube.Pod})
	default:
		r.unread(l.No, l.No)
	}
}

// showsSickPod reports whether output that is in no known form still shows a pod
// in trouble: "0/1 Error" from awk, or "reason: CrashLoopBackOff" from cut YAML.
func showsSickPod(s string) bool {
	previous := ""
	for word := range strings.FieldsSeq(strings.ReplaceAll(s[:min(len(s), 400)], "&nbsp;", " ")) {
		word = strings.Trim(word, `",`)
		_, _, counted := kube.Ratio(previous)
		waiting := strings.EqualFold(strings.ReplaceAll(previous, `"`, ""), "reason:") && word != "BackOff" && ascii.HasAnySuffix(word, "BackOff", "ErrImagePull")
		if waiting || counted && kube.PodError(word) {
			return true
		}
		previous = word
	}
	return false
}

// isVariable reports whether s names a build as "VERSION=…" or "COMMIT=…".
// Such lines stand together at the top, and so start no phase.
func isVariable(s string) bool { return ascii.ContainsAny(s, "VERSION=", "COMMIT=") }

func (r *reader) readClaims(l line.Line, st style) claim.Statement {
	s := l.Words()
	statement := claim.Read(s, st&inCode != 0)
	switch {
	case statement.Validated || statement.Leads:
		r.validated = true
		r.markers = append(r.markers, phase.Marker{Line: l.No, Role: phase.Validation})
		if r.lead = noLead; statement.Leads {
			r.lead = listLead
		} else if !slices.ContainsFunc(statement.Claims, func(c record.Claim) bool { return c.Kind == record.ClaimVersion }) {
			r.lead = labelLead
		}
	case statement.Reproduced:
		if r.lead = noLead; len(statement.Broken) == 0 && strings.HasSuffix(strings.TrimRight(s, "* "), ":") {
			r.lead = brokenLead
		}
		if !isVariable(s) && ascii.HasAnyPrefix(strings.TrimLeft(s, "-*#• "), "Reproduced", "Replicated") {
			r.markers = append(r.markers, phase.Marker{Line: l.No, Role: phase.Reproduction, Tentative: true})
		}
	case r.lead != noLead && len(statement.Claims) == 0:
		statement = r.continueLead(s)
	}
	r.broken = append(r.broken, statement.Broken...)
	for _, c := range statement.Claims {
		c.Line, c.Origin = l.No, record.OriginBody
		r.v.Claims = append(r.v.Claims, c)
	}
	return statement
}

var buildLabels = ascii.Set{"version": true, "commit": true, "commit id": true, "branch": true, "build": true, "rc": true}

func (r *reader) continueLead(s string) claim.Statement {
	label, _ := cutLabel(s)
	label = strings.TrimPrefix(strings.TrimPrefix(label, "rke2 "), "k3s ")
	if r.lead == labelLead && (!buildLabels[label] || r.commandLine > 0) {
		r.lead = noLead
		return claim.Statement{}
	}
	statement := claim.Continue(s)
	switch {
	case len(statement.Claims) == 0 && isSentence(s):
		r.lead = noLead
	case r.lead == brokenLead:
		for _, c := range statement.Claims {
			if c.Kind == record.ClaimVersion {
				r.broken, r.lead = append(r.broken, c.Value), noLead
			}
		}
		return claim.Statement{}
	}
	return statement
}

const listMarks = "-*•"

func isListItem(s string) bool {
	marker, _, _ := strings.Cut(s, " ")
	return strings.Trim(marker, listMarks) == "" || ascii.Digit.All(strings.TrimRight(marker, ".)"))
}

func (r *reader) addStep(s string) {
	if isListItem(s) {
		_, s, _ = strings.Cut(s, " ")
	}
	if s = strings.TrimSpace(s); s != "" {
		r.v.Steps = append(r.v.Steps, s)
	}
}
