package main

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/pflag"
)

// release is set by the linker in a release's binaries.
var release string

var versionCommand = command{
	name:     "version",
	summary:  "print the version",
	about:    "Prints the version that was built, with its commit where the build recorded one.",
	examples: []string{"rvparse version"},
	setup: func(_ *pflag.FlagSet, e env) runner {
		return func(context.Context, []string) (int, error) {
			info, _ := debug.ReadBuildInfo()
			return e.print(versionLine(release, cmp.Or(info, &debug.BuildInfo{})))
		}
	},
}

func versionLine(release string, info *debug.BuildInfo) string {
	details := ""
	for _, s := range info.Settings {
		switch {
		case s.Key == "vcs.revision":
			details = "commit " + s.Value[:min(len(s.Value), 12)] + ", " + details
		case s.Key == "vcs.modified" && s.Value == "true":
			details += "modified, "
		}
	}
	version := cmp.Or(release, info.Main.Version)
	if version == "" || version == "(devel)" {
		version = "devel"
	}
	return fmt.Sprintf("rvparse %s (%s%s %s/%s)\n", version, details, runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
