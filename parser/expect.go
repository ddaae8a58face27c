package parser

import (
	"errors"
	"io"
	"path"
	"strings"

	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/internal/claim"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/internal/printed"
	"github.com/rvparse/rvparse/parser/internal/thread"
	"github.com/rvparse/rvparse/parser/record"
)

// Expect reads one expectation: version=V, commit=HASH, branch=1.28, or
// NAME=V for a component. NAME:chart=V and NAME:image=V name one kind alone.
func Expect(s string) (record.Claim, error) { return claim.Expect(s) }

// ExpectFrom reads expectations from a bump commit or a release's image list.
// Of a commit it takes the changes, not the message, since many bumps name no
// version.
func ExpectFrom(r io.Reader) ([]record.Claim, error) {
	text, err := thread.ReadAll(r)
	if err != nil {
		return nil, err
	}
	validations, err := Parse(strings.NewReader(text), Options{})
	if err != nil {
		return nil, err
	}
	var claims []record.Claim
	seen := map[record.Claim]bool{}
	add := func(name, value string, of record.Artifact) {
		c := record.Claim{Kind: record.ClaimComponent, Subject: name, Value: value, Of: of, Origin: record.OriginFlag, Listed: true}
		if name != "" && value != "" && !seen[c] {
			claims, seen[c] = append(claims, c), true
		}
	}
	patched := false
	for _, v := range validations {
		patched = patched || v.Patch
		for _, c := range v.Resolved() {
			add(c.Name, expected(c), c.Of)
		}
	}
	for l := range line.All(text, 1) {
		if image := printed.Reference(strings.TrimPrefix(l.Words(), "- ")); !patched && strings.Contains(l.Text, "/") && !strings.Contains(image.Tag, "$") {
			add(path.Base(image.Repository), image.Tag, record.ArtifactImage)
		}
	}
	if len(claims) == 0 {
		return nil, errors.New("it holds no version: expected a commit that changes one, as git show prints it, or a list of registry/name:tag, one a line")
	}
	return claims, nil
}

// expected returns the version that a cluster built from change c would show,
// or "" if c says nothing of a cluster.
func expected(c record.Change) string {
	switch {
	case path.Base(c.File) == "go.sum", c.From == "" && c.Of == "", version.Pseudo(c.To), strings.ContainsAny(c.To, "${"):
		return ""
	case c.Of == "" && component.Parse(c.Name).Is(component.Kubernetes) || component.Parse(c.Name).Is(component.Go):
		// A fork's or a build image's suffix is not one that a binary prints.
		return version.Numbers(c.To)
	}
	return c.To
}
