package record

import (
	"path"
	"strings"
)

// Terms are the thresholds and waivers that a verdict rests on. A nil
// threshold is the default.
type Terms struct {
	GraceSeconds *int     `json:"graceSeconds,omitempty"`
	MaxRestarts  *int     `json:"maxRestarts,omitempty"`
	Waivers      []Waiver `json:"waivers,omitempty"`
}

// A Waiver accepts the findings of one rule, in the open.
type Waiver struct {
	Rule   string `json:"rule"`
	Glob   string `json:"glob,omitempty"` // as for path.Match; empty matches all
	Reason string `json:"reason"`
}

// Covers reports whether w accepts a finding of rule on subject, which is a
// name or a NAMESPACE/NAME.
func (w Waiver) Covers(rule, subject string) bool {
	if w.Rule != rule {
		return false
	}
	whole, _ := path.Match(w.Glob, subject)
	name, _ := path.Match(w.Glob, subject[strings.LastIndexByte(subject, '/')+1:])
	return w.Glob == "" || whole || name
}
