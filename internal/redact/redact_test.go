package redact

import (
	"strings"
	"testing"
)

func mask(text string) string { return New(Find(text, 1), nil).String(text) }

// In each text, § stands for a secret.
func TestSecretsAreMasked(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"token: §", "agent-token: '§' # shared", "etcd-s3-secret-key: \"§\"", "password: |\n  §\nnext: 1", "token:\n  §",
		"k3s agent --token § --debug", "--etcd-s3-access-key=§", "k3s agent -t §", "--token \\\n  '§' \\", `["server","--token","§"]`,
		"K3S_TOKEN=§ sh -", `server_flags = "token: §\ncni: x"`, "joinKey=§,name=x", "| token | § |", "**Token:** §",
		"- name: DB_PASSWORD\n  value: §", `{"name":"DB_PASSWORD","value":"§"}`, "client-key-data: §",
		"postgres://k3s:§@db:5432/k3s", "mysql://k3s:§@tcp(db:3306)/k3s", "curl -u admin:§ host",
		"-----BEGIN EC PRIVATE KEY-----\n§\n-----END EC PRIVATE KEY-----",
		"apiVersion: v1\ndata:\n  anything: §\nkind: Secret", "kind: Secret\nstringData:\n  anything: §",
		"{\n  \"data\": {\n    \"anything\": \"§\"\n  },\n  \"kind\": \"Secret\"\n}", `{"data":{"a":"§"},"kind":"Secret"}`,
		"$ cat /var/lib/rancher/k3s/server/token\n§",
	} {
		for _, secret := range []string{"Zq8", "Zq8xV3mPw7Lk"} {
			if got, want := mask(strings.ReplaceAll(text, "§", secret)), strings.ReplaceAll(text, "§", Mask); got != want {
				t.Errorf("%q, want %q", got, want)
			}
		}
	}
}

func TestSecretsKnownByTheirLook(t *testing.T) {
	t.Parallel()
	join := "K10" + strings.Repeat("ab", 32) + "::server:"
	for text, want := range map[string]string{
		join + "hunter2hunter2\nthen hunter2hunter2": Mask + "\nthen " + Mask,
		"join with abc123.0123456789abcdef now":      "join with " + Mask + " now",
		"ghp_" + strings.Repeat("x1", 18):            Mask,
		"AKIA" + strings.Repeat("X1", 8):             Mask,
		"token: abc\nabc":                            "token: " + Mask + "\nabc",
		"token: Completed\nweb 0/1 Completed":        "token: " + Mask + "\nweb 0/1 Completed",
	} {
		if got := mask(text); got != want {
			t.Errorf("%q, want %q", got, want)
		}
	}
}

func TestWhatIsNoSecretStays(t *testing.T) {
	t.Parallel()
	for _, text := range []string{
		"token: <TOKEN>", "token: xxxx", "token: YOUR_TOKEN_HERE", "K3S_TOKEN=$TOKEN", "token: ${TOKEN}", "token: " + Mask, "token-file: /etc/token",
		"secretName: serving-cert", "automountServiceAccountToken: false", "secrets-encryption: true", "token:  1066 bytes",
		"Unknown flag --token found in config.yaml", "kind: ConfigMap\ndata:\n  a: b", "secret:\n  secretName: x",
		"docker-pullable://host:5000/app@sha256:" + strings.Repeat("ab", 32), "commit 0a833ef78b1e7d0aaa655b75afb55bb201db0322",
	} {
		if secrets := Find(text, 1); len(secrets) > 0 {
			t.Errorf("%q has %+v", text, secrets)
		}
	}
}

func TestAddresses(t *testing.T) {
	t.Parallel()
	const text = "ip-10-0-0-7.ec2.internal   10.0.0.7      Ready\nip-10-0-0-12               2001:db8::1   v1.28.6 10:02:44 6.2.0-1017"
	const want = "host-1.ec2.internal        addr-1        Ready\nhost-2                     addr-3        v1.28.6 10:02:44 6.2.0-1017"
	if got := New(nil, new(Addresses)).String(text); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTokenAsAURLsUser(t *testing.T) {
	t.Parallel()
	const text = "https://Zq8xV3mPw7LkZq8xV3mPw7Lk@git.example.com/charts ssh://git@git.example.com/charts"
	if got, want := mask(text), "https://"+Mask+"@git.example.com/charts ssh://git@git.example.com/charts"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
