package compare_test

import (
	"os"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/rvparse/rvparse/internal/kubetest"
	"github.com/rvparse/rvparse/parser"
	"github.com/rvparse/rvparse/parser/record"
	"github.com/rvparse/rvparse/report/compare"
)

func TestMain(m *testing.M) {
	kubetest.Seed()
	os.Exit(m.Run())
}

func diff(before, after string) (compare.Diff, error) {
	// A string reads without error.
	a, _ := parser.Parse(strings.NewReader(before), parser.Options{})
	b, _ := parser.Parse(strings.NewReader(after), parser.Options{})
	return compare.Validations(a, b, record.Terms{})
}

func TestNamesAgesAndOrderAreNoChange(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		c := kubetest.NewCluster(t)
		before, after := c.Comment(), c.Again(t).Comment()
		if d, err := diff(before, after); err != nil || len(d.Changes)+len(d.NotShown) > 0 || d.Unchanged == 0 {
			t.Fatalf("%+v, %v between\n%s\nand\n%s", d, err, before, after)
		}
	})
}

func TestOutcomes(t *testing.T) {
	t.Parallel()
	const all, grep = "$ kubectl get pods\n", "$ kubectl get pods | grep web\n"
	const web, web2, db = "web-x7k2p   1/1   Running   0   9m\n", "web-b2c4d   1/1   Running   0   9m\n", "db-0   1/1   Running   0   9m\n"
	const starting, crashing = "web-x7k2p   0/1   Pending   0   9s\n", "web-x7k2p   0/1   Error   0   9m\n"
	const node = "$ kubectl get nodes\nn1   Ready   etcd   9m   v1.28.6+k3s1\n"
	const helm = "$ helm ls\ntraefik\tkube-system\t1\t2024-01-01 UTC\tdeployed\ttraefik-25.0.2\tv2.10.5\n"
	for _, c := range []struct{ before, after, want string }{
		{all + starting, all + crashing, "regressed workload web"},
		{all + crashing, all + starting, "fixed workload web"},
		{all + db, all + db + starting, "regressed workload web"},
		{all + db + crashing, all + db, "fixed workload web"},
		{all + web, all + web + web2, "changed workload web"},
		{all + web + db, grep + web, ""},
		{all + web + web2, grep + web, ""},
		{all + crashing + web2, grep + web2, "changed workload web"},
		{node, node + all + web, ""},
		{node, node + all + crashing, "regressed workload web"},
		{"$ kubectl get pods -n shop\n" + web, all + web, ""},
		{node, node + "n2   Ready   <none>   9m   v1.28.6+k3s1\n", "added node n2"},
		{node, strings.Replace(node, "n1   Ready", "m1   NotReady", 1), "regressed node etcd nodes"},
		{helm, strings.Replace(helm, "deployed", "failed", 1), "regressed component traefik chart"},
		{"image: a/web:v1.0", "image: mirror.test/a/web:v1.1", "changed image a/web"},
	} {
		d, err := diff(c.before, c.after)
		var got []string
		for _, change := range d.Changes {
			got = append(got, string(change.Change)+" "+string(change.Type)+" "+change.Subject)
		}
		if err != nil || strings.Join(got, "; ") != c.want || d.Regressed != strings.HasPrefix(c.want, "regressed") {
			t.Errorf("%q to %q gives %q (%v), want %q", c.before, c.after, got, err, c.want)
		}
	}
}
