package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rvparse/rvparse/internal/kubetest"
)

func benchmark(b *testing.B, stdin string, args ...string) {
	b.Helper()
	b.SetBytes(int64(len(stdin)))
	b.ReportAllocs()
	for b.Loop() {
		e := env{stdin: strings.NewReader(stdin), stdout: io.Discard, stderr: os.Stderr, getenv: func(string) string { return "" }}
		if code := run(b.Context(), args, e); code > exitFail {
			b.Fatalf("exit %d", code)
		}
	}
}

func BenchmarkReport(b *testing.B) {
	for _, rows := range []int{20, 150_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) { benchmark(b, kubetest.Listing(rows), "report") })
	}
}

func BenchmarkParse(b *testing.B) { benchmark(b, kubetest.Listing(150_000), "parse", "-o", "jsonl") }

func BenchmarkDiff(b *testing.B) {
	listing, old := kubetest.Listing(150_000), filepath.Join(b.TempDir(), "old.txt")
	if err := os.WriteFile(old, []byte(listing), 0o600); err != nil {
		b.Fatal(err)
	}
	benchmark(b, listing, "diff", old, "-")
}

func BenchmarkAudit(b *testing.B) { benchmark(b, "", "audit", "-o", "json", "../../fixtures/comments") }

func BenchmarkCommit(b *testing.B) {
	var diff strings.Builder
	diff.WriteString("Bump app-7 to v1.7.1\ndiff --git a/images.txt b/images.txt\n@@ -1 +1 @@\n")
	for i := range 10_000 {
		fmt.Fprintf(&diff, "-example/app-%d:v1.%d.0\n+example/app-%[1]d:v1.%[2]d.1\n", i, i%50)
	}
	benchmark(b, diff.String(), "report")
}
