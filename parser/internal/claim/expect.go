package claim

import (
	"errors"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
)

// Expect reads NAME=VALUE, where NAME is version, commit, branch or a component.
func Expect(s string) (record.Claim, error) {
	name, value, _ := strings.Cut(s, "=")
	name, value = strings.TrimSpace(name), strings.TrimSpace(value)
	c := record.Claim{Kind: record.ClaimKind(strings.ToLower(name)), Value: value, Origin: record.OriginFlag}
	var ok bool
	var form string
	switch {
	case name == "" || value == "":
		form = "NAME=VALUE, such as version=v1.28.6+rke2r1, commit=0a833ef7, branch=1.28 or coredns=v1.11.1"
	case c.Kind == record.ClaimVersion || component.Parse(name).Is(component.Kubernetes):
		c.Kind = record.ClaimVersion
		ok, form = !version.ParseBuild(value).IsZero(), "a whole version, such as version=v1.28.6+rke2r1 (for a release line, use branch=1.28)"
	case c.Kind == record.ClaimCommit:
		ok, form = version.IsCommit(value), "7 to 40 hexadecimal digits, such as commit=0a833ef7"
	case c.Kind == record.ClaimBranch:
		if c.Value = releaseLine(value); value == "master" || value == "main" {
			c.Value = "master"
		}
		ok, form = c.Value != "", "a release line, such as branch=1.28, or branch=master"
	default:
		c = bumpOf(strings.FieldsFunc(name, func(r rune) bool { return r == ' ' || r == ':' }), value)
		c.Origin = record.OriginFlag
		ok = c.Subject != "" && ascii.Digit.Starts(strings.TrimPrefix(version.TrimName(value), "v")) && !strings.Contains(value, " ")
		form = "a component and its version, such as coredns=v1.11.1 or coredns:chart=1.29.0"
	}
	if !ok {
		return record.Claim{}, errors.New("write " + form)
	}
	return c, nil
}
