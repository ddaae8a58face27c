package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"syscall"
	"testing"

	"github.com/rvparse/rvparse/internal/posted"
)

// TestHostileInput has small versions of inputs that parsers are known to choke
// on. scripts/bench has them at full size, with the time and the memory.
func TestHostileInput(t *testing.T) {
	t.Parallel()
	const n = 20_000
	noise := make([]byte, 10*n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	bomb := "apiVersion: v1\nkind: Pod\nmetadata: {name: x, creationTimestamp: '2024-01-01T00:00:00Z'}\nxa: &a0 [x,x,x]\n"
	claims := read(t, examples+"session.txt")
	for i := range 25 {
		bomb += fmt.Sprintf("x%c: &a%d [%s]\n", 'b'+i, i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 9))
	}
	for i := range 300 {
		claims += fmt.Sprintf("Validated on v1.%d.0+rke2r1\n", 30+i)
	}
	healthy := read(t, root+"/fixtures/kubectl/v134-deployments-json.txt")
	inputs := map[string]string{
		"random bytes": string(noise),
		"alias bomb":   bomb + "status:\n  conditions: *a25\n",
		"cut-off JSON": healthy[:len(healthy)/2],
		"wide header":  "NAME   READY   STATUS   RESTARTS   AGE" + strings.Repeat("   X", n) + "\nweb   1/1   Running   0   5m" + strings.Repeat("   x", n),
		"many claims":  claims,
	}
	for _, unit := range []string{"a", "\n", ">", "- ", "[", "[a](", "```\n", "<details>", "token=", "$ kubectl get pods\n", `{"apiVersion":`, posted.Begin + "\n"} {
		inputs[unit] = strings.Repeat(unit, n)
	}
	for name, input := range inputs {
		if got := offline().run(t, input); got.code == exitOK || len(got.stdout) > posted.Limit {
			t.Errorf("%q: exit %d, %d bytes", name, got.code, len(got.stdout))
		}
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

type brokenWriter struct{ err error }

func (w brokenWriter) Write([]byte) (int, error) { return 0, w.err }

func TestStreamFaults(t *testing.T) {
	t.Parallel()
	session := read(t, examples+"session.txt")
	for name, c := range map[string]struct {
		stdin  io.Reader
		stdout io.Writer
		code   int
		said   string
	}{
		"endless pipe": {endless{}, io.Discard, exitTrouble, "rvparse: stdin: larger than the limit of 256 MiB for one text: split it, or list less\n"},
		"full disk":    {strings.NewReader(session), brokenWriter{errors.New("no space")}, exitTrouble, "rvparse: cannot write the output: no space\n"},
		"closed pipe":  {strings.NewReader(session), brokenWriter{syscall.EPIPE}, exitOK, ""},
	} {
		var stderr strings.Builder
		e := offline()
		e.stdin, e.stdout, e.stderr = c.stdin, c.stdout, &stderr
		if code := run(t.Context(), nil, e); code != c.code || stderr.String() != c.said {
			t.Errorf("%s: exit %d, %q", name, code, stderr.String())
		}
	}
}
