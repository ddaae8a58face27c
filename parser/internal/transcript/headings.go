package transcript

import (
	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/internal/phase"
)

// A section says what the lines under a heading are.
type section int

const (
	otherSection section = iota
	stepsSection
	configSection
	osSection
	infrastructureSection
	clusterSection
)

// A headingForm gives the meaning of the headings that have one of its
// phrases. A phrase is matched at the start of a word, in lower case; "^" ties
// it to the heading's start and "$" to its end.
type headingForm struct {
	phrases []string
	role    phase.Role
	section section
	// remark is set where a plain remark with the phrase is a marker too.
	remark bool
}

// headingForms is searched in order.
var headingForms = []headingForm{
	{phrases: []string{"step", "^to reproduce", "^how to", "^testing$", "^tests performed", "^test plan", "^scenarios"}, section: stepsSection},
	{phrases: []string{"^expect"}, role: phase.Expected},
	{phrases: []string{"^after fix", "^after the fix", "^with fix", "^with the fix", "^post fix", "fixed version", "fixed build", "the new build"}, role: phase.Validation, remark: true},
	{phrases: []string{"^before fix", "^before the fix", "^without fix", "^without the fix", "^pre fix"}, role: phase.Reproduction, remark: true},
	{phrases: []string{"^after", "^post ", "^upgrade to", "^upgraded", "^upgrading", "after upgrad", "after the upgrad", "post upgrad"}, role: phase.After, remark: true},
	{phrases: []string{"^before", "^pre ", "^prior to", "before upgrad", "before the upgrad", "pre upgrad"}, role: phase.Before, remark: true},
	{phrases: []string{"reproduc", "replicat", "repro ", "issue found", "baseline", "^existing ", "^old version", "^previous version"}, role: phase.Reproduction},
	{phrases: []string{"validat", "verifi", "^fixed"}, role: phase.Validation},
	{phrases: []string{"result", "observation", "^actual"}, role: phase.Results},
	{phrases: []string{"^cluster config", "^cluster setup", "^cluster$", "^topology"}, section: clusterSection},
	{phrases: []string{"config", "^server flags"}, section: configSection},
	{phrases: []string{"^infra"}, section: infrastructureSection},
	{phrases: []string{"cpu arch", "^os$", "^os version", "^node os", "^operating system"}, section: osSection},
	{phrases: []string{"^environment", "^additional", "^cluster nodes", "^cluster pods", "^describe the bug", "^notes$"}},
}

// headingWords are all the words of the usual headings. A line made of them
// alone is a heading however it is written, and surely means what it says.
var headingWords = ascii.NewSet(`validation validations verification results result testing tests test performed plan scenarios
	observations observation actual behavior behaviour issue issues bug fix fixed replication reproduction repro replicate
	reproduce reproducing replicating validate verify found existing old previous version baseline expected expectation expectations
	output outcome steps step to the of on and with without how environment environmental details info infrastructure
	node nodes pods s cpu architecture os operating system cluster configuration setup topology config yaml server agent flags
	additional files context logs notes describe rke2 k3s before after pre post prior upgrade upgrading suc apply`)

// What a test harness prints around a command, in lower case.
var (
	commandLabels   = ascii.Set{"command": true, "cmd": true, "command to execute": true, "command executed": true, "execute": true, "executing": true, "running command": true}
	assertionLabels = ascii.Set{"assertion": true, "assert": true, "expected value": true, "expected values": true}
	resultLabels    = ascii.Set{"result": true, "output": true, "matched with result": true, "matched with": true, "matched": true, "actual value": true}
)
