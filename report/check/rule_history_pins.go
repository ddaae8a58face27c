package check

import (
	"path"
	"slices"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/version"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/ruleid"
	"github.com/rvparse/rvparse/report/internal/words"
)

var pinnedVersionRule = Rule{
	ID:       ruleid.PinnedVersion,
	Question: QuestionCluster,
	Levels:   "pass, warn",
	Summary:  "An image or a chart is not the one pinned.",
	Doc: "With `--git`, each running image and deployed chart whose name the build's commit pins must have one of " +
		"the pinned versions. One that has not only warns, since a flag or a HelmChartConfig may override it.",
	run:         judgePinnedVersions,
	onlyAnswers: true,
}

func judgePinnedVersions(f *facts) []Finding {
	if len(f.gitBuilds) == 0 {
		return nil
	}
	var findings []Finding
	var asPinned []*componentVersion
	for _, s := range runningVersions(f) {
		builds := f.gitBuildsOf(f.state.Releases.TiedTo(s.line))
		pinned := pinnedVersions(builds, s)
		switch {
		case len(pinned) == 0:
			continue
		case slices.ContainsFunc(pinned, s.hasVersion):
			asPinned = append(asPinned, s)
		default:
			findings = append(findings, notAsPinned(s, builds[0], pinned))
		}
	}
	if len(asPinned) > 0 {
		findings = append(findings, confirmPinned(distinct(asPinned)))
	}
	return findings
}

// runningVersions returns each image and chart that is in use, once for a
// release line. Where a command was run again, its earlier images are left out
// if another output shows that image.
func runningVersions(f *facts) []*componentVersion {
	type image struct{ repository, release string }
	imageOf := func(s *componentVersion) image { return image{s.repository, f.state.Releases.TiedTo(s.line)} }
	shownLast := map[image]bool{}
	for _, s := range f.componentVersions() {
		if s.output != 0 {
			shownLast[imageOf(s)] = true
		}
	}
	seen := map[versionKey]bool{}
	return filter(f.componentVersions(), func(s *componentVersion) bool {
		isShipped := s.kind == record.ArtifactImage || s.isChart()
		if !isShipped || s.use != inUse {
			return false
		}
		replaced := s.kind == record.ArtifactImage && s.output == 0 && shownLast[imageOf(s)]
		key := versionKey{base: s.repository, version: s.version, kind: s.kind, release: imageOf(s).release}
		if replaced || seen[key] {
			return false
		}
		seen[key] = true
		return true
	})
}

// pinnedVersions returns what builds pin under the name of s. It returns none if
// one of them does not pin it, since s may be of that build.
func pinnedVersions(builds []gitBuild, s *componentVersion) []string {
	var versions []string
	for _, b := range builds {
		i := slices.IndexFunc(b.Pins, s.hasNameOf)
		if i < 0 {
			return nil
		}
		versions = append(versions, b.Pins[i].Versions...)
	}
	return versions
}

// ownPrefixes start the names that only the projects give to images.
var ownPrefixes = []string{"hardened-", "mirrored-", "klipper-", "rke2-"}

// hasNameOf reports whether c is the very image or chart of a pin. A mirror may
// add folders or drop the owner, but another owner's pause is not the one pinned.
func (c *componentVersion) hasNameOf(pin record.Pin) bool {
	if c.kind != pin.Of || c.base != path.Base(pin.Name) {
		return false
	}
	sameOwner := strings.HasSuffix("/"+c.repository, "/"+pin.Name)
	return sameOwner || ascii.HasAnyPrefix(c.base, ownPrefixes...)
}

// hasVersion sets aside a "v", and a "+" that became "-" or "_".
func (c *componentVersion) hasVersion(pinned string) bool {
	return version.Matches(pinned, c.version, false) && version.Matches(c.version, pinned, false)
}

func notAsPinned(s *componentVersion, b gitBuild, pinned []string) Finding {
	noun := "Image "
	if s.isChart() {
		noun = "Chart "
	}
	return Finding{
		Level:   LevelWarn,
		Line:    s.line,
		Related: []int{b.line()},
		Subject: s.base,
		Message: noun + words.Quote(s.base) + " is " + words.Quote(s.version) + ", but " + b.name() + " pins " +
			quoteFew(pinned) + ".",
	}
}

func confirmPinned(versions []*componentVersion) Finding {
	charts, images := partition(versions, (*componentVersion).isChart)
	var counts []string
	if len(images) > 0 {
		counts = append(counts, words.Count(len(images), "image"))
	}
	if len(charts) > 0 {
		counts = append(counts, words.Count(len(charts), "chart"))
	}
	evidence := strings.Join(counts, " and ") + " as the commit pins them"
	if len(versions) == 1 {
		evidence = counts[0] + " as the commit pins it"
	}
	return Finding{
		Level:    LevelPass,
		Line:     versions[0].line,
		Related:  linesOf(versions),
		Message:  "The cluster runs " + evidence + ".",
		Evidence: evidence,
	}
}
