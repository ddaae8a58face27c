package record_test

import (
	"encoding/json"
	"fmt"
	"log"

	"github.com/rvparse/rvparse/parser/record"
)

func Example() {
	var pod record.Resource
	if err := json.Unmarshal([]byte(`{"line":3,"kind":"Pod","name":"web","columns":{"READY":"1/1","NODE":"server1"}}`), &pod); err != nil {
		log.Fatal(err)
	}
	fmt.Println(pod.Name, pod.Columns.Headers, pod.Columns.Get("NODE"))
	// Output: web [READY NODE] server1
}
