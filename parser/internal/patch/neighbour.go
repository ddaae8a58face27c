package patch

import (
	"path"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/record"
)

// vagueKeys hold a version without saying whose it is.
var vagueKeys = ascii.Set{"": true, "version": true, "tag": true, "latest": true, "chart_version": true, "rev": true, "newtag": true}

// nameKeys hold the name for a version near them, and say what it is of.
var nameKeys = map[string]record.Artifact{
	"filename": record.ArtifactChart, "CHART_FILE": record.ArtifactChart, "chart": record.ArtifactChart,
	"repository": record.ArtifactImage, "image": record.ArtifactImage,
	"name": "", "repo": "", "package": "",
}

// groupKeys stand above versions without naming them.
var groupKeys = ascii.NewSet("amd64 arm arm64 ppc64le s390x linux windows darwin image")

const reach = 4 // lines

// nameFromNeighbours names the pin on line i from the lines around it: a
// sibling key, or else the key that it is nested under.
func (h hunk) nameFromNeighbours(i int, p *record.Change) {
	// An item that starts with its version is named below; any other, above.
	step := -1
	if strings.HasPrefix(h.lines[i].text, "-") || p.Name == "CHART_VERSION" || h.nameOf(i+1, "filename") != "" {
		step = 1
	}
	vague := p.Name
	for j := i; vague != "" && j >= 0 && j < len(h.lines) && (j-i)*step <= reach; j += step {
		for key, of := range nameKeys {
			if name := h.nameOf(j, key); name != "" {
				if p.Name, p.Of = name, of; vague == "latest" {
					p.Key = name + " channel"
				}
				return
			}
		}
	}
	const farthest = 200
	indent := h.lines[i].indent
	for j := i - 1; j >= max(i-farthest, 0); j-- {
		if h.lines[j].indent >= indent {
			continue
		}
		if key, value, ok := line.Field(h.lines[j].text); ok && value == "" {
			if indent = h.lines[j].indent; !groupKeys[key] {
				p.Name = key
				return
			}
		}
	}
	if key, _, ok := line.Field(h.heading); ok && indent > 1 {
		p.Name = key
	}
}

// nameOf returns the name that line i gives under key, as "key: value" at its
// start or as KEY=value anywhere.
func (h hunk) nameOf(i int, key string) string {
	if i >= len(h.lines) {
		return ""
	}
	s := strings.TrimLeft(h.lines[i].text, "- ")
	value, ok := strings.CutPrefix(s, key+": ")
	if !ok && !ascii.Lower.Any(key) {
		_, value, ok = strings.Cut(s, key+"=")
	}
	if words := strings.Fields(value); ok && len(words) > 0 {
		return strings.TrimSuffix(strings.TrimSuffix(path.Base(strings.Trim(words[0], `"'`)), ".yaml"), ".yml")
	}
	return ""
}
