package parser_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/rvparse/rvparse/parser"
	"github.com/rvparse/rvparse/parser/record"
)

// Posts share caches and scratch memory, of which their records must show nothing.
func TestRecordsDoNotDependOnOtherInputs(t *testing.T) {
	t.Parallel()
	names, err := filepath.Glob("../fixtures/*/*.txt")
	if err != nil || len(names) == 0 {
		t.Fatalf("no fixtures: %v", err)
	}
	held := map[string][]record.Validation{}
	first := map[string]string{}
	for _, name := range names {
		held[name] = parseFile(t, name)
		first[name] = asJSON(t, held[name])
	}
	for _, name := range slices.Backward(names) {
		if diff := cmp.Diff(first[name], asJSON(t, parseFile(t, name))); diff != "" {
			t.Errorf("%s reads differently after other inputs:\n%s", name, diff)
		}
		if diff := cmp.Diff(first[name], asJSON(t, held[name])); diff != "" {
			t.Errorf("other inputs changed the records of %s:\n%s", name, diff)
		}
	}
}

func parseFile(t *testing.T, name string) []record.Validation {
	t.Helper()
	file, err := os.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	validations, err := parser.Parse(file, parser.Options{Now: time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)})
	if err != nil {
		t.Fatal(err)
	}
	return validations
}

func asJSON(t *testing.T, validations []record.Validation) string {
	t.Helper()
	data, err := json.MarshalIndent(validations, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
