package transcript

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rvparse/rvparse/internal/kubetest"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/record"
)

func TestMain(m *testing.M) {
	kubetest.Seed()
	m.Run()
}

// sketch names the fields of a tree that are set, with what is inside them in brackets.
func sketch(v reflect.Value) string {
	var parts []string
	switch v = reflect.Indirect(v); {
	case v.Type() == reflect.TypeFor[leaf](), v.Type() == reflect.TypeFor[[]leaf]():
		return ""
	case v.Kind() == reflect.Slice:
		for _, element := range v.Seq2() {
			parts = append(parts, sketch(element))
		}
	default:
		for field, value := range v.Fields() {
			if !value.IsZero() {
				parts = append(parts, sketchField(field.Name, sketch(value)))
			}
		}
	}
	return strings.Join(parts, " ")
}

func sketchField(name, inside string) string {
	switch {
	case slices.Contains([]string{"Preface", "Items", "Part", "Block"}, name):
		return inside
	case inside == "":
		return name
	}
	return fmt.Sprintf("%s(%s)", name, inside)
}

func TestTree(t *testing.T) {
	t.Parallel()
	const (
		fence = "```\n"
		table = "NAME   READY   STATUS   RESTARTS   AGE\nweb    1/1     Running  0          5m\n"
	)
	tests := map[string]struct{ text, want string }{
		"a section with a version": {
			"## Results\n$ k3s -v\nk3s version v1.28.6+k3s1 (1a2b3c4d)\ngo version go1.21.7",
			"Sections(Heading Run(Command Output(Version(Binary Go))))",
		},
		"a warning inside a table": {
			strings.Replace(table, "\n", "\nWarning: old API\n", 1),
			"Table(Header Notices Rows)",
		},
		"a sentence ends the output": {
			"$ ls\na\nThis is all that there is.\nb",
			"Run(Command Output(Text) Rest(Prose Text))",
		},
		"so does its fence": {
			fence + "$ ls\na\n" + fence + "Done",
			"Fence Run(Command Output(Text) Rest(Fence Text))",
		},
		"but not the fence of the command alone": {
			fence + "$ ls\n" + fence + "a",
			"Fence Run(Command Output(Text))",
		},
		"a lead-in": {
			"Here is what it shows:\n" + table + "\nAnd that is all of it.",
			"LeadIn Table(Header Rows) Prose",
		},
		"a check, whose output holds no heading": {
			"# check: metrics\ncurl-metrics\n# HELP up\nup 1\n# exit 0\nb",
			"Run(Name Command Output(Text) Exit) Text",
		},
		"an exit status alone": {"a\n# exit 1", "Text Exit"},
		"a heredoc, which holds no command": {
			"$ cat <<EOF > a.sh\nkubectl get pods\n# exit 1\nEOF\nwritten",
			"Run(Command Heredoc(Input(Text) End) Output(Text))",
		},
		"a harness's test": {
			"Command:\nstat a\n---\nAssertion:\n600\n---\nResult:\n644",
			"Run(Command Rest(Assertion Result(Label Output(Text))))",
		},
		"a snippet, with a key that reads as a label": {
			"$ kubectl get po -o yaml | grep -A1 x\n  - a\n  command:\n  - b\n--\n  image: c",
			"Run(Command Output(Snippet(Lines)))",
		},
		"bullets are no snippet": {"- Cloud\n- Hosted", "Text"},
		"a whole object":         {"apiVersion: v1\nkind: Pod", "YAML"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			lines := slices.Collect(line.All(test.text, 1))
			tree := parse(newLexer(newText(&record.Validation{}, lines), nil).batch())
			if got := sketch(reflect.ValueOf(tree)); got != test.want {
				t.Errorf("got  %s\nwant %s", got, test.want)
			}
		})
	}
}

// anyTokens draws what the lexer can give. It ends only a heredoc that it has
// started, and puts no exit status inside one.
func anyTokens(t *rapid.T) []token {
	var phrases [][]kind
	for k := fenceToken; k <= separatorToken; k++ {
		if k != heredocStartToken && k != heredocEndToken {
			phrases = append(phrases, []kind{k})
		}
	}
	phrases = append(phrases,
		[]kind{commandToken, heredocStartToken},
		[]kind{commandToken, heredocStartToken, lineToken, resultLabelToken, heredocEndToken},
		[]kind{checkNameToken, commandToken},
		[]kind{proseToken, commandToken})
	var tokens []token
	for _, k := range slices.Concat(rapid.SliceOfN(rapid.SampledFrom(phrases), 1, 40).Draw(t, "phrases")...) {
		tokens = append(tokens, token{kind: k})
	}
	return tokens
}

func TestAnyTokensAreAComment(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		shape := shapeOf(anyTokens(t))
		if _, ok := commentGrammar.Parse(shape); !ok {
			t.Fatalf("refused %v", shape)
		}
	})
}

// headingsAndItems sketches what the reader meets in c, in order.
func headingsAndItems(c *comment) []string {
	var met []string
	addItems := func(items []item) {
		for _, it := range items {
			met = append(met, sketch(reflect.ValueOf(it)))
		}
	}
	addItems(c.Preface)
	for _, s := range c.Sections {
		met = append(met, "Heading")
		addItems(s.Items)
	}
	return met
}

func TestPiecesAreReadAsTheWhole(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		tokens := anyTokens(t)
		var got []string
		for piece := range pieces(tokens) {
			got = append(got, headingsAndItems(parse(piece))...)
		}
		if want := headingsAndItems(parse(tokens)); !slices.Equal(got, want) {
			t.Fatalf("got  %v\nwant %v", got, want)
		}
	})
}
