package transcript

import (
	"strings"

	"github.com/rvparse/rvparse/internal/ascii"
	"github.com/rvparse/rvparse/parser/internal/line"
	"github.com/rvparse/rvparse/parser/record"
)

// configKeys are known as settings even where nothing says "config.yaml".
var configKeys = ascii.NewSet(`agent-token cloud-provider-name cluster-cidr cluster-init cni data-dir datastore-endpoint debug
	disable disable-apiserver disable-controller-manager disable-etcd disable-kube-proxy disable-scheduler embedded-registry
	etcd-s3 etcd-snapshot-retention etcd-snapshot-schedule-cron flannel-backend ingress-controller kube-apiserver-arg kubelet-arg
	node-external-ip node-ip node-label node-name node-taint profile protect-kernel-defaults secrets-encryption selinux server
	service-cidr system-default-registry tls-san token write-kubeconfig-mode`)

var keyChars = ascii.NewClass("a-z0-9+-")

// longestSetting bounds the joining of a list's items.
const longestSetting = 4096

// readSetting reads a line of config.yaml, and reports whether it was one.
func (r *reader) readSetting(l line.Line) bool {
	s := l.Words()
	if open := r.setting; open.Text != "" && l.Follows(open) {
		last := &r.v.Settings[len(r.v.Settings)-1]
		if item, listed := strings.CutPrefix(s, "- "); listed && strings.HasSuffix(open.Text, ":") && len(last.Value) < longestSetting {
			last.Value = strings.TrimPrefix(last.Value+","+scalar(item), ",")
			r.setting.No = l.No
			return true
		}
		if l.Indent() > open.Indent() && strings.HasSuffix(open.Text, ":") || s[0] == '#' {
			r.setting.No = l.No
			return true
		}
	}
	key, value, ok := line.Field(s)
	ownCommand := r.commandLine > 0 && r.printing
	inConfig := r.command.Config || r.section == configSection && !ownCommand && key != "image"
	if !ok || !keyChars.All(key) || !inConfig && (!configKeys[key] || ownCommand && r.command.Program != "echo") {
		r.setting = line.Line{}
		return false
	}
	r.v.Settings, r.setting = append(r.v.Settings, record.Setting{Line: l.No, Key: key, Value: scalar(value)}), l
	return true
}

// scalar returns a YAML value without its quotes or its comment.
func scalar(s string) string {
	s = strings.TrimSpace(s)
	if s != "" && (s[0] == '"' || s[0] == '\'') {
		if inner, _, closed := strings.Cut(s[1:], s[:1]); closed {
			return inner
		}
	}
	s, _, _ = strings.Cut(" "+s, " #")
	return strings.TrimSpace(s)
}
