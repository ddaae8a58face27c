package transcript

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rvparse/rvparse/parser/record"
)

func TestFreeWords(t *testing.T) {
	t.Parallel()
	const (
		validated = "Validated on v1.31.4+k3s1\n\n"
		nodes     = "```\nNAME   STATUS   ROLES    AGE   VERSION\nn1     Ready    <none>   9m    v1.31.4+k3s1\n```\n\n"
		doubt     = "The agent crashed as before.\n\n"
		verdict   = "I can't sign off on this.\n\n"
		objection = "This needs more work.\n\n"
	)
	runReadTests(t, readTests{
		"below a claim":                            {validated + doubt, "3"},
		"below evidence":                           {nodes + doubt, "6"},
		"above a neutral line":                     {validated + doubt + "The logs are attached.", "3"},
		"wrapped":                                  {validated + "The agent crashed\nas before after a minute.", "3"},
		"far above the end":                        {validated + doubt + strings.Repeat("The logs are attached.\n\n", closingRemarks), ""},
		"above the claim":                          {doubt + validated, ""},
		"above good news":                          {validated + doubt + "After a clean install it works.", ""},
		"a bystander's":                            {doubt, ""},
		"quoted":                                   {validated + "> " + doubt, ""},
		"printed":                                  {validated + "```\n$ ./run.sh\n" + doubt + "```", ""},
		"beside a plain failure":                   {validated + doubt + "This is not fixed.", "5 failed; 3"},
		"an account of the bug":                    {validated + doubt + nodes, ""},
		"above output, with no good news":          {doubt + nodes, "1"},
		"in a bug report":                          {nodes + "### Describe the bug\n\n" + doubt, ""},
		"of the build that is claimed":             {validated + "Same error on v1.31.4+k3s1 as before.", "3 failed"},
		"of another build":                         {validated + "Same error on v1.31.3+k3s1.", ""},
		"unease in a test":                         {"Tested on v1.31.4+k3s1\n\n" + nodes + "The taint is still not removed.", "8"},
		"unease below an approval":                 {validated + nodes + "The taint is still not removed.", ""},
		"a verdict":                                {nodes + verdict, "6 failed"},
		"a verdict far above the end":              {verdict + nodes + strings.Repeat("The logs are attached.\n\n", mostRemarks), "1 failed"},
		"a verdict above good news":                {verdict + nodes + "The install went fine.", "1 failed"},
		"a verdict above an approval":              {verdict + nodes + "LGTM", "1"},
		"a verdict above a passing word on a test": {verdict + nodes + "It did work when I tested master.", "1 failed"},
		"an objection in a test":                   {"Tested on v1.31.4+k3s1\n\n" + nodes + objection, "8 failed"},
		"an objection to a candidate":              {"k3s version v1.31.4-rc1+k3s1 (7c2e91ab)\n\n" + objection, "3 failed"},
		"an objection that may be a reporter's":    {nodes + objection, "6"},
		"an objection below an approval":           {validated + nodes + objection, "8"},
		"an objection above an approval":           {nodes + objection + "LGTM", ""},
		"a bystander's verdict":                    {verdict, ""},
		"below an outcome that is set aside": {
			"## Replication Results\n\nIt still crashes.\n\n## Validation Results\n\n" + nodes + doubt, "3 failed reproduction; 12",
		},
		"in the reproduction": {validated + nodes + "## Replication Results\n\n" + doubt, "10 reproduction"},
	}, func(v *record.Validation) []string {
		var doubts []string
		for _, c := range v.Claims {
			if c.Kind == record.ClaimDoubt || c.Kind == record.ClaimOutcome {
				doubts = append(doubts, strings.Join(strings.Fields(fmt.Sprint(c.Line, " ", c.Value, " ", c.Phase)), " "))
			}
		}
		return doubts
	})
}
