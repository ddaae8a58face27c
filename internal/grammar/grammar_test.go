package grammar

import (
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/participle/v2/lexer"
)

func TestTextsThatComeOnceLeaveARepeatedOne(t *testing.T) {
	t.Parallel()
	const oneBucket = 1
	parses := map[string]int{}
	length := withCache(oneBucket, func(s string) int {
		parses[s]++
		return len(s)
	})
	for text := range strings.FieldsSeq("often often a bb often ccc dddd often") {
		if got := length(text); got != len(text) {
			t.Errorf("%q gave %d", text, got)
		}
	}
	if parses["often"] != 1 {
		t.Errorf("the repeated text was parsed %d times", parses["often"])
	}
}

func TestCachesParseOnce(t *testing.T) {
	t.Parallel()
	long := strings.Repeat("x", LongestText+1)
	tests := []struct {
		name       string
		cache      func(func(string) int) func(string) int
		text       string
		want       int
		wantParses int
	}{
		{"Memo", Memo[int], "abc", 3, 1},
		{"Memo refuses long text", Memo[int], long, 0, 0},
		{"Cached", Cached[int], "abc", 3, 1},
		{"Cached reads long text, and does not keep it", Cached[int], long, len(long), 2},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			parses := 0
			length := test.cache(func(s string) int {
				parses++
				return len(s)
			})
			length(test.text)
			if got := length(test.text); got != test.want || parses != test.wantParses {
				t.Errorf("got %d in %d parses, want %d in %d", got, parses, test.want, test.wantParses)
			}
		})
	}
}

type measure struct {
	Number lexer.Token   `parser:"@Int"`
	Rest   []lexer.Token `parser:"@(Word (Word | Int)*)"`
}

func TestNumericSharesATreeAndKeepsTheDigits(t *testing.T) {
	t.Parallel()
	parse := Numeric[measure]()
	const text = "47 m 3s"
	tree := parse(text)
	if tree != parse("12 m 9s") {
		t.Error("texts that differ in their digits have different trees")
	}
	if number, rest := TextOf(text, tree.Number), TextOf(text, tree.Rest...); number != "47" || rest != "m3s" {
		t.Errorf("got %q and %q, want 47 and m3s", number, rest)
	}
	if tree := parse("m47"); tree != nil {
		t.Errorf("a text that is no measure gives %v", tree)
	}
}

func measureOfLength(n int) Shape {
	return append(Shape{}.Add(runInt), slices.Repeat(Shape{}.Add(runWord), n-1)...)
}

func TestShapeGrammar(t *testing.T) {
	t.Parallel()
	g := ByShape(New[measure](RunSymbols))
	tree, ok := g.Parse(measureOfLength(3))
	if !ok || tree.Number.Pos.Offset != 0 || tree.Rest[1].Pos.Offset != 2 {
		t.Fatalf("got %+v, %t, want leaves that hold their indexes", tree, ok)
	}
	if again, _ := g.Parse(measureOfLength(3)); again != tree {
		t.Error("a shape was parsed twice")
	}
	for range 2 {
		if _, ok := g.Parse(Shape{}.Add(runWord)); ok {
			t.Error("a shape that is no measure was read")
		}
	}
}

func TestShapeGrammarKeepsABoundedNumberOfTokens(t *testing.T) {
	t.Parallel()
	g := ByShape(New[measure](RunSymbols))
	for n := 2; n <= 2*longestShape; n++ {
		if tree, ok := g.Parse(measureOfLength(n)); !ok || len(tree.Rest) != n-1 {
			t.Fatalf("a shape of %d tokens was misread", n)
		}
	}
	kept := 0
	for shape := range g.trees {
		kept += len(shape)
	}
	if kept > keptTokens {
		t.Errorf("%d tokens are kept, want at most %d", kept, keptTokens)
	}
}
