package printed

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/record"
)

// helmJSONRelease is an item of helm ls -o json, or all of helm status -o json.
type helmJSONRelease struct {
	Name       string          `json:"name"`
	Namespace  string          `json:"namespace"`
	Status     string          `json:"status"`
	Chart      json.RawMessage `json:"chart"` // a string in a listing, and else an object
	AppVersion string          `json:"app_version"`
	Info       struct {
		Status string `json:"status"`
	} `json:"info"`
}

// helmJSON reads the one line that helm prints under -o json.
func helmJSON(s string) []helmRelease {
	if strings.HasPrefix(s, `{"name":`) {
		s = "[" + s + "]"
	}
	if !strings.HasPrefix(s, `[{"name":`) {
		return nil
	}
	var items []helmJSONRelease
	if json.Unmarshal([]byte(s), &items) != nil {
		return nil
	}
	var releases []helmRelease
	for _, item := range items {
		release := helmRelease{
			name:       item.Name,
			namespace:  item.Namespace,
			status:     cmp.Or(item.Status, item.Info.Status),
			appVersion: item.AppVersion,
		}
		chart, isString := strings.CutPrefix(string(item.Chart), `"`)
		if isString {
			release.chart = strings.TrimSuffix(chart, `"`)
		}
		fromHelm := release.chart != "" || item.Info.Status != ""
		if fromHelm && helmStatuses.Has(release.status) {
			releases = append(releases, release)
		}
	}
	return releases
}

// helmKeys are those of helm ls -o yaml, helm status and helm get metadata, as
// helmField spells them.
var helmKeys = ascii.NewList(`name namespace revision updated status chart version app_version last_deployed
	deployed_at description test_suite annotations labels dependencies apply_method`)

// longestHelmKey is in bytes, with a bullet or quotes.
const longestHelmKey = 20

// helmField cuts a "key: value" of helm's, in YAML, indented JSON or capitals.
func helmField(s string) (key, value string, ok bool) {
	key, value, found := strings.Cut(s, ":")
	if !found || len(key) > longestHelmKey {
		return "", "", false
	}
	key = strings.ReplaceAll(ascii.ToLower(strings.Trim(key, `-" `)), " ", "_")
	if !helmKeys.Has(key) {
		return "", "", false
	}
	return key, strings.Trim(value, `"', `), true
}

// HelmReleases reads the releases that lines start with, where each takes
// several lines: helm status, helm ls -o yaml, or its JSON through jq. It
// returns their components, each on the line of its status, and how many lines
// they take. That is 0 if lines start with something else.
func HelmReleases(lines []line.Line) (components []record.Component, n int) {
	for {
		release, length := helmBlock(lines[n:])
		if length == 0 {
			return components, n
		}
		components = append(components, release.components()...)
		n += length
	}
}

// helmBlock reads one release, with the brackets around it.
func helmBlock(lines []line.Line) (release helmRelease, n int) {
	n = countBrackets(lines, "[{")
	var fields map[string]string // made on first use, since most lines start no release
	for ; n < len(lines); n++ {
		key, value, ok := helmField(lines[n].Words())
		_, startsNext := fields[key]
		if !ok || startsNext {
			break
		}
		if fields == nil {
			fields = map[string]string{}
		}
		fields[key] = value
		if key == "status" {
			release.line = lines[n].No
		}
	}
	onlyHelmPrints := fields["chart"] != "" || fields["last_deployed"] != ""
	if !onlyHelmPrints || fields["name"] == "" || !helmStatuses.Has(fields["status"]) {
		return helmRelease{}, 0
	}
	release.name = fields["name"]
	release.namespace = fields["namespace"]
	release.status = fields["status"]
	release.chart = fields["chart"]
	release.appVersion = fields["app_version"]
	if release.chart != "" && fields["version"] != "" {
		release.chart += "-" + fields["version"]
	}
	return release, n + countBrackets(lines[n:], "]},")
}

// countBrackets returns how many of the first lines hold only brackets. A list
// of objects has two at each end.
func countBrackets(lines []line.Line, brackets string) int {
	const most = 2
	n := 0
	for n < min(len(lines), most) && strings.Trim(lines[n].Body(), brackets) == "" {
		n++
	}
	return n
}
