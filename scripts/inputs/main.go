// Command inputs writes the files that scripts/bench measures rvparse on:
//
//	go run ./scripts/inputs FOLDER
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/rvparse/rvparse/internal/kubetest"
)

const mega = 1 << 20

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage, from the root of the checkout: go run ./scripts/inputs FOLDER")
	}
	folder, err := os.OpenRoot(os.Args[1])
	check(err)
	check(folder.MkdirAll("hostile", 0o700))
	for name, text := range inputs {
		check(folder.WriteFile(name, []byte(text()), 0o600))
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

var inputs = map[string]func() string{
	"rows-20":         func() string { return kubetest.Listing(20) },
	"rows-15000":      func() string { return kubetest.Listing(15_000) },
	"rows-150000":     func() string { return kubetest.Listing(150_000) },
	"comments-1000":   func() string { return comments(1_000) },
	"comments-10000":  func() string { return comments(10_000) },
	"comments-100000": func() string { return comments(100_000) },
	"pods.yaml":       func() string { return pods(5_000, yaml.Marshal) },
	"pods.json":       func() string { return pods(5_000, indented) },
	"commit": func() string {
		return "Bump app-7 to v1.7.1\ndiff --git a/images b/images\n@@ -1 +1 @@\n" +
			numbered("-example/app-%d:v1.%[1]d.0\n+example/app-%[1]d:v1.%[1]d.1\n", 10_000)
	},

	"hostile/random bytes": func() string {
		noise := make([]byte, 20*mega)
		_, _ = rand.NewChaCha8([32]byte{}).Read(noise) // it never fails
		return string(noise)
	},
	"hostile/a 20 MB line":            repeated("a", 20*mega),
	"hostile/ten million blank lines": repeated("\n", 10_000_000),
	"hostile/a megabyte of >":         repeated(">", mega),
	"hostile/a megabyte of bullets":   repeated("- ", mega/2),
	"hostile/a megabyte of [":         repeated("[", mega),
	"hostile/a megabyte of [a](":      repeated("[a](", mega/4),
	"hostile/a megabyte of fences":    repeated("```\n", mega/4),
	"hostile/a megabyte of <details>": repeated("<details>", mega/9),
	"hostile/200,000 commands":        repeated("$ kubectl get pods -A\n", 200_000),
	"hostile/200,000 columns":         func() string { return "NAME" + numbered("   C%d", 200_000) + "\n" + numbered("x%d   ", 200_000) },
	"hostile/50,000 claims":           func() string { return numbered("Validated on v1.28.%d+rke2r1\n", 50_000) },
	"hostile/cut-off JSON":            func() string { return pods(1_000, indented)[:mega] },
	"hostile/a YAML alias bomb": func() string {
		bomb := "apiVersion: v1\nkind: Pod\nmetadata: {name: x, creationTimestamp: '2024-01-01T00:00:00Z'}\nxa: &a0 [x,x,x]\n"
		for i := range 25 {
			bomb += fmt.Sprintf("x%c: &a%d [%s]\n", 'b'+i, i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
		}
		return bomb + "status:\n  conditions: *a25\n"
	},
}

func repeated(unit string, n int) func() string {
	return func() string { return strings.Repeat(unit, n) }
}

func numbered(format string, n int) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i)
	}
	return out.String()
}

func indented(v any) ([]byte, error) { return json.MarshalIndent(v, "", "    ") }

// pods repeats the pods that a real kubectl printed, each copy in a namespace of its own.
func pods(n int, encode func(any) ([]byte, error)) string {
	text, err := os.ReadFile("fixtures/kubectl/v134-pods-zoo-yaml.txt")
	check(err)
	_, document, _ := strings.Cut(string(text), "\n") // less its command line
	var zoo struct{ Items []map[string]any }
	check(yaml.Unmarshal([]byte(document), &zoo))
	items := make([]map[string]any, n)
	for i := range items {
		items[i] = maps.Clone(zoo.Items[i%len(zoo.Items)])
		metadata := maps.Clone(items[i]["metadata"].(map[string]any))
		metadata["namespace"], items[i]["metadata"] = fmt.Sprint("zoo-", i/len(zoo.Items)), metadata
	}
	list := map[string]any{"apiVersion": "v1", "items": items, "kind": "List"}
	out, err := encode(list)
	check(err)
	return string(out)
}

// comments is an export of n issues, each with one of the fixtures as its comment.
func comments(n int) string {
	names, err := filepath.Glob("fixtures/comments/*.txt")
	check(err)
	var out strings.Builder
	for i := range n {
		text, err := os.ReadFile(names[i%len(names)])
		check(err)
		body, err := json.Marshal(strings.ReplaceAll(string(text), "ip-10-", fmt.Sprintf("ip-%d-", 10+i%90)))
		check(err)
		fmt.Fprintf(&out, `{"title":"Fix %d","url":"https://github.com/example/distro/issues/%[1]d","comments":[{"body":%s}]}`+"\n", i, body)
	}
	return out.String()
}
