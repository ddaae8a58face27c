package printed

import (
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/internal/kube"
	"github.com/rvparse/rvparse/parser/record"
)

// errorStarts begin the error lines that only kubectl prints.
var errorStarts = []string{
	"The connection to the server", "Unable to connect to the server", "Error from server",
	"error: You must be logged in", "error: the server", "error: error loading config file",
	"error: Get ", "error: stat ", "error: Missing or incomplete configuration",
}

// IsError reports whether s is an error of kubectl's own. A bare "error:" is
// one only under a kubectl command.
func IsError(s string, underKubectl bool) bool {
	return ascii.HasAnyPrefix(s, errorStarts...) || underKubectl && strings.HasPrefix(s, "error: ") ||
		ascii.HasAnySuffix(s, "kubectl: command not found", "kubectl: No such file or directory", "command not found: kubectl")
}

// IsNoise reports whether s is a warning, or another line that kubectl or helm
// prints among its tables and that says nothing of the cluster.
func IsNoise(s string) bool {
	klog := len(s) > len("E0102 15:") && strings.IndexByte("EWI", s[0]) >= 0 && ascii.Digit.All(s[1:5]) && s[5] == ' '
	return klog || s == "^C" || ascii.HasAnyPrefix(s, "Warning: ", "WARNING: ", "WARN[", "No resources found",
		"Client Version:", "Kustomize Version:", "Flag --short has been deprecated")
}

// Deletion reads `pod "web" deleted`, with the namespace that newer versions add.
func Deletion(s string) (record.Deletion, bool) {
	kind, rest, _ := strings.Cut(s, ` "`)
	name, rest, _ := strings.Cut(rest, `" `)
	rest, ok := strings.CutPrefix(strings.TrimPrefix(rest, "force "), "deleted")
	if !ok || !ascii.Lower.Starts(kind) || strings.Contains(kind, " ") || strings.Contains(rest, "dry run") {
		return record.Deletion{}, false
	}
	namespace := strings.TrimSuffix(strings.TrimPrefix(rest, " from "), " namespace")
	if len(namespace) == len(rest) {
		namespace = ""
	}
	return record.Deletion{Kind: kube.KindOf(kind).Name, Namespace: namespace, Name: name}, true
}

// fillers start the lines that come with an image or a version, and say no more.
var fillers = []string{"sizeBytes:", "- names:", "imagePullPolicy:", "Image ID:", "commit: ", "spec: ", "go: go", "libseccomp: "}

// IsFiller reports whether s is such a line, which is not worth listing as unread.
func IsFiller(s string) bool { return ascii.HasAnyPrefix(s, fillers...) && !strings.Contains(s, "/") }
