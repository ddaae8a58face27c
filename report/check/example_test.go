package check_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/rvparse/rvparse/parser"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/check"
)

func Example() {
	comment := "Validated on v1.30.4+k3s1\nk3s version v1.29.8+k3s1 (33fdc35d)"
	validations, err := parser.Parse(strings.NewReader(comment), parser.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result := check.Run(validations, record.Terms{MaxRestarts: new(0)})
	finding := result.Validations[0].Findings[0]
	fmt.Println(result.Verdict, finding.Rule, finding.Line, finding.Related)
	// Output: fail claim-version 1 [2]
}
