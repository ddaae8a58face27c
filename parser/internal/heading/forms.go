package heading

import (
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/internal/phase"
)

// A Topic says what the lines under a heading are.
type Topic int

// The topics.
const (
	Other Topic = iota
	Steps
	Config
	OS
	Infrastructure
	Cluster
	Bug
)

// A form gives the meaning of the headings that have one of its phrases. A
// phrase is matched at the start of a word, in lower case; "^" ties it to the
// heading's start and "$" to its end.
type form struct {
	phrases []string
	role    phase.Role
	topic   Topic
	// remark is set where a plain remark with the phrase is a marker too.
	remark bool
	// vague is set where the phrase has other meanings: "Existing workloads".
	// Among words that are not all phaseWords, it makes its phase a guess.
	vague bool
}

// forms is searched in order.
var forms = []form{
	{topic: Steps, phrases: []string{
		"step", "^to reproduce", "^how to", "^testing$", "^tests performed", "^test plan", "^scenarios",
	}},
	{role: phase.Expected, vague: true, phrases: []string{"^expect"}},
	{role: phase.Expected, phrases: []string{
		"^what you expect", "^what did you expect", "^what do you expect", "^what i expect", "^what was expect",
		"^what is expect", "^what should happen", "^desired behavio",
	}},
	{role: phase.Validation, remark: true, phrases: []string{
		"^after fix", "^after the fix", "^with fix", "^with the fix", "^post fix",
		"fixed version", "fixed build", "the new build",
	}},
	{role: phase.Validation, phrases: []string{
		"after fix", "after the fix", "with the fix", "retest", "re test", "new build", "^with the rc", "^on the rc",
		"^after installing the fix", "^after applying the fix",
	}},
	{role: phase.Reproduction, remark: true, phrases: []string{
		"^before fix", "^before the fix", "^without fix", "^without the fix", "^pre fix",
	}},
	{role: phase.Upgraded, remark: true, phrases: []string{"after upgrad", "after the upgrad", "post upgrad"}},
	{role: phase.After, remark: true, phrases: []string{"^after", "^post ", "^upgrade to", "^upgraded", "^upgrading"}},
	{role: phase.Before, remark: true, phrases: []string{
		"^before", "^pre ", "^prior to", "before upgrad", "before the upgrad", "pre upgrad",
	}},
	{role: phase.Reproduction, phrases: []string{
		"reproduc", "repro ", "issue found", "replication result", "issue replicat", "for replication",
		"replicating it", "replicating the issue", "replicating the bug", "replicated the issue", "replicated the bug",
	}},
	{role: phase.Reproduction, vague: true, phrases: []string{
		"replicat", "baseline", "^existing ", "^old version", "^previous version",
	}},
	{role: phase.Validation, phrases: []string{"validat", "verifi", "^fixed"}},
	{role: phase.Results, phrases: []string{"result", "observation", "^actual", "^what happened", "^conclusion"}},
	{topic: Cluster, phrases: []string{"^cluster config", "^cluster setup", "^cluster$", "^topology"}},
	{topic: Config, phrases: []string{"config", "^server flags"}},
	{topic: Infrastructure, phrases: []string{"^infra"}},
	{topic: OS, phrases: []string{"cpu arch", "^os$", "^os version", "^node os", "^operating system"}},
	{topic: Bug, phrases: []string{"^describe the bug"}},
	{phrases: []string{"^environment", "^additional", "^cluster nodes", "^cluster pods", "^notes$"}},
}

// newBuildPhrases hint that the new build follows, in a line that is no marker of it.
var newBuildPhrases = ascii.NewFinder(
	" the rc ", " new rc ", " new version ", " commit build ", " patched ", " installed k3s", " installed rke2",
)

// pastPhrases show that a lead-in recalls the bug, unless one of presentPhrases says that it goes on.
var (
	pastPhrases = ascii.NewFinder(
		" before the fix ", " without the fix ", " used to ", " previously ", " like before ", " reporter saw ",
		" original error ", " original failure ", " old error ", " old failure ", " old build ", " old version ",
	)
	presentPhrases = ascii.NewFinder(" still ", " same ", " again ", " now ", " just like ", " new ", " after ")
)

// A line made only of these two sets of words is a heading however it is written.
var (
	// phaseWords speak of phases, or join such words.
	phaseWords = ascii.NewList(`validation validations verification results result testing tests test performed plan
		observations observation actual behavior behaviour issue issues bug fix fixed replication reproduction repro
		replicate reproduce reproducing replicating validate verify found existing old previous version baseline
		expected expectation expectations expect what you did happen happened it output outcome
		to the of on and with without how before after pre post prior upgrade upgrading rke2 k3s`)
	// topicWords speak of what is shown.
	topicWords = ascii.NewList(`scenarios steps step environment environmental details info infrastructure node nodes
		pods s cpu architecture os operating system cluster configuration setup topology config yaml server agent flags
		additional files context logs notes describe suc apply`)
)

var (
	// upgradeWords start the words that name an upgrade. SUC is the system upgrade controller.
	upgradeWords = []string{"upgrad", "suc"}
	// validationWords start the words that speak of the validation.
	validationWords = []string{"validat", "verif"}
	// reproductionWords start the words that speak of a reproduction.
	reproductionWords = []string{"repro", "replicat"}
	// denials turn a reproduction into the failure of one, or into a fix that failed.
	denials = ascii.NewList("not no cannot unable couldn t longer never still")
)

// phrases spares most lines a search for each phrase.
var phrases = func() *ascii.Finder {
	var all []string
	for _, f := range forms {
		all = append(all, f.phrases...)
	}
	return ascii.NewFinder(all...)
}()

// formOf returns the first form that has a phrase among words.
func formOf(words []string) (form, bool) {
	joined := strings.Join(words, " ")
	anchored := "^" + joined + "$"
	spaced := " " + joined + " "
	if !phrases.In(anchored) && !phrases.In(spaced) {
		return form{}, false
	}
	for _, f := range forms {
		for _, phrase := range f.phrases {
			if strings.HasPrefix(anchored, phrase) || startsWord(spaced, phrase) {
				return f, true
			}
		}
	}
	return form{}, false
}

// startsWord reports whether phrase, where it first stands in spaced, starts a word.
func startsWord(spaced, phrase string) bool {
	i := strings.Index(spaced, phrase)
	return i > 0 && spaced[i-1] == ' '
}
