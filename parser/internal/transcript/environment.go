package transcript

import (
	"cmp"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/record"
)

var architectures = map[string]string{
	"x86_64": "amd64", "amd64": "amd64", "aarch64": "arm64", "arm64": "arm64", "armv7l": "arm", "s390x": "s390x",
}

// readEnvironment reads a line under a heading about the machines, and reports
// whether it was under one.
func (r *reader) readEnvironment(s string) bool {
	const longest = 200
	env := &r.v.Environment
	s = strings.TrimSpace(strings.TrimLeft(s, listMarks))
	if box, rest, ok := strings.Cut(s, "]"); ok && strings.HasPrefix(box, "[") && len(box) <= len("[ x") {
		if s = strings.TrimSpace(rest); !ascii.ContainsAny(box, "x", "X") {
			s = ""
		}
	}
	var field *string
	switch {
	case r.section == osSection || r.command.Program == "uname":
		for word := range strings.FieldsFuncSeq(strings.ToLower(s), func(r rune) bool { return strings.ContainsRune(" ,()/", r) }) {
			env.Arch = cmp.Or(env.Arch, architectures[word])
		}
		if strings.HasPrefix(s, "Linux ") || architectures[s] != "" {
			return true // uname's line names the kernel, not the OS
		}
		field = &env.OS
	case r.section == infrastructureSection:
		field = &env.Infrastructure
	case r.section == clusterSection:
		field = &env.Cluster
	default:
		return false
	}
	if *field == "" && len(s) <= longest {
		*field = strings.TrimRight(s, ", ")
	} else if field == &env.Cluster && ascii.Digit.Starts(s) && len(*field)+len(s) <= longest {
		*field += ", " + s // "1 server", then "1 agent"
	}
	return *field != "" || s == ""
}

// osRelease gathers the lines of /etc/os-release, wherever they stand.
type osRelease struct{ pretty, name, version string }

var osReleaseKeys = ascii.NewSet(`ID ID_LIKE VERSION_CODENAME UBUNTU_CODENAME PLATFORM_ID ANSI_COLOR CPE_NAME LOGO HOME_URL
	SUPPORT_URL BUG_REPORT_URL PRIVACY_POLICY_URL DOCUMENTATION_URL`)

func (o *osRelease) read(s string) bool {
	key, value, ok := strings.Cut(s, "=")
	switch value = strings.Trim(value, `"`); {
	case !ok:
		return false
	case key == "PRETTY_NAME":
		o.pretty = cmp.Or(o.pretty, value)
	case key == "NAME":
		o.name = cmp.Or(o.name, value)
	case (key == "VERSION" || key == "VERSION_ID") && o.name+o.pretty != "" && !strings.HasPrefix(value, "v1."):
		o.version = cmp.Or(o.version, value)
	default:
		return osReleaseKeys[key]
	}
	return true
}

func (o *osRelease) into(env *record.Environment) {
	env.OS = cmp.Or(o.pretty, strings.TrimSpace(o.name+" "+o.version), env.OS)
}
