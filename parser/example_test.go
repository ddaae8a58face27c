package parser_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/rvparse/rvparse/parser"
)

func Example() {
	comment := `Validated on release-1.30 with commit 5d1f0c7b
$ kubectl get pods -n kube-system
rke2-canal-p9x4t   2/2   Running   1 (5m ago)   9m`

	validations, err := parser.Parse(strings.NewReader(comment), parser.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range validations[0].Claims {
		fmt.Println(c.Line, c.Kind, c.Value)
	}
	pod := validations[0].Resources[0]
	fmt.Println(pod.Line, pod.Kind, pod.Namespace, pod.Name, *pod.Restarts)
	// Output:
	// 1 branch 1.30
	// 1 commit 5d1f0c7b
	// 3 Pod kube-system rke2-canal-p9x4t 1
}
