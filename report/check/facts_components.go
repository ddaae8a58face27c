package check

import (
	"path"

	"github.com/rvparse/rvparse/internal/component"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/internal/cluster"
	"github.com/rvparse/rvparse/report/internal/words"
)

// A componentVersion is a component's version in a cluster's evidence.
type componentVersion struct {
	line int
	name component.Name
	base string // its name as written, without a path
	// repository is its name as written, with the path.
	repository string
	version    string
	kind       record.Artifact
	use        use
	// output is the first line of the output that it stands in. It is set for an
	// image that runs, unless its command was run again later.
	output int
}

// A use says how far a version is shown to be in use.
type use int

const (
	inUse        use = iota
	cached           // an image that is present on a node
	notRolledOut     // an image in the template of a workload that is not up to date
	notDeployed      // the chart or the app of a helm release in another status
)

// useRemarks follow the name of a version that cannot confirm a claim.
var useRemarks = map[use]string{
	notRolledOut: " in the template of a workload that is not up to date",
	notDeployed:  " in a release that is not deployed",
}

func (c *componentVersion) lineNumber() int { return c.line }

func (c *componentVersion) isChart() bool { return c.kind == record.ArtifactChart }

func (c *componentVersion) canConfirm() bool { return c.use == inUse || c.use == cached }

func (c *componentVersion) String() string {
	separator := " "
	if c.kind == record.ArtifactImage {
		separator = ":"
	}
	text := words.Quote(c.base+separator+c.version) + words.At(c.line) + useRemarks[c.use]
	if c.isChart() {
		return "chart " + text
	}
	return text
}

// gatherComponentVersions returns each distinct version in the validation phase.
func gatherComponentVersions(f *facts) []*componentVersion {
	set := versionSet{facts: f, seen: map[versionKey]bool{}}
	set.addImages()
	set.addComponents()
	set.addBuilds(f.builds.binaries)
	set.addBuilds(f.builds.nodes)
	return set.versions
}

// A versionSet keeps the first line of each version, in each output, cluster
// and release line.
type versionSet struct {
	facts    *facts
	versions []*componentVersion
	seen     map[versionKey]bool
}

type versionKey struct {
	base, version, release string
	kind                   record.Artifact
	use                    use
	output                 int
	place                  cluster.Place
}

func (s *versionSet) addImages() {
	outputs := newOutputFinder(s.facts)
	templates := staleTemplates(s.facts)
	for _, image := range s.facts.state.Images() {
		c := componentVersion{line: image.Line, version: image.Tag, kind: record.ArtifactImage}
		switch {
		case image.Cached:
			c.use = cached
		case templates.contain(image.Line):
			c.use = notRolledOut
		default:
			c.output = outputs.lastOutputAt(image.Line)
		}
		s.add(image.Repository, c)
	}
}

func (s *versionSet) addBuilds(sources []buildSource) {
	for _, b := range sources {
		s.add(component.Kubernetes, componentVersion{line: b.line, version: b.text, kind: record.ArtifactServer})
		if b.binary != nil {
			s.add(component.Go, componentVersion{line: b.line, version: b.binary.GoVersion, kind: record.ArtifactTool})
		}
	}
}

func (s *versionSet) addComponents() {
	// An app has no status of its own, but follows the chart of its release.
	statuses := map[string]string{}
	for _, c := range s.facts.v.Components {
		if c.Phase != record.PhaseValidation {
			continue
		}
		if c.Status != "" {
			statuses[c.Release] = c.Status
		}
		shown := componentVersion{line: c.Line, version: c.Version, kind: c.Kind}
		status := statuses[c.Release]
		if status != "" && status != helmDeployed {
			shown.use = notDeployed
		}
		s.add(c.Name, shown)
	}
}

// add fills in c's names.
func (s *versionSet) add(name string, c componentVersion) {
	state := &s.facts.state
	key := versionKey{name, c.version, state.Releases.TiedTo(c.line), c.kind, c.use, c.output, state.PlaceAt(c.line)}
	if c.version == "" || s.seen[key] {
		return
	}
	s.seen[key] = true
	c.name = component.Parse(name)
	c.repository = name
	c.base = path.Base(name)
	s.versions = append(s.versions, new(c))
}
