package compare_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/rvparse/rvparse/parser"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/compare"
)

func Example() {
	comment := `## Reproduction
web-5d8f7c9b6-x2v9q   0/1   CrashLoopBackOff   6   9m
## Validation
web-94745d-k7w2c   1/1   Running   0   2m`

	validations, err := parser.Parse(strings.NewReader(comment), parser.Options{})
	if err != nil {
		log.Fatal(err)
	}
	diff, err := compare.Phases(validations, record.Terms{})
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range diff.Changes {
		fmt.Printf("%s %s: %s → %s\n", c.Change, c.Subject, c.From, c.To)
	}
	// Output: fixed web: 0/1 ready, CrashLoopBackOff → 1/1 ready
}
