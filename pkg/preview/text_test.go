package preview_test

import (
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/preview"
)

func TestAPathIsNamedOnceWithItsCost(t *testing.T) {
	const file, registry = "/etc/chrony.conf", "/etc/containers/registries.d/a.yaml"
	report := change(t, tree("a.yaml", fileConfig("50-a", file, "old\n")),
		tree("a.yaml", fileConfig("50-a", file, "new\n"), "b.yaml", fileConfig("50-b", registry, "{}\n"),
			"c.yaml", arguments("worker", "nosmt")), preview.Options{})
	for _, text := range []string{report.Text(false), report.Markdown()} {
		wantWords(t, text, "file "+file+": changed; costs a reboot\n@@ -1 +1 @@\n-old\n+new\n",
			registry+": added; costs a reload\n", "nosmt", "; costs a reboot\n")
		for _, name := range []string{file, registry, "spec.kernelArguments"} {
			if n := strings.Count(text, name); n != 1 {
				t.Errorf("%s is named %d times:\n%s", name, n, text)
			}
		}
	}
	if pool := report.Pools[0]; len(pool.Causes) != 3 || strings.Contains(pool.Changes[0].Action, "costs") {
		t.Errorf("printing changed the report: %+v", pool)
	}
}

func TestACauseThatIsNoDifferenceIsListed(t *testing.T) {
	text := edit(t, desiring("4.20.1"), desiring("4.20.2"), preview.Options{})
	wantWords(t, text, "  cost: reboot\n    reboot  the update to 4.20.2\n")
}

func TestWhatIsSaidOfManyFilesIsSaidOnce(t *testing.T) {
	report := change(t, tree("z.yaml", arguments("worker", "a")),
		tree("z.yaml", arguments("worker", "a"), "a.yaml.j2", "{{ a }}", "b.yaml.j2", "{{ b }}"), preview.Options{})
	wantWords(t, report.Text(false), "\na.yaml.j2: warning: ", "]\n  the same for b.yaml.j2\n")
	wantWords(t, report.Markdown(), "\n  - the same for b.yaml.j2\n")
}

func TestACommentHasNoEmptyColumn(t *testing.T) {
	from, to := tree("a.yaml", arguments("worker", "a")), tree("a.yaml", arguments("worker", "b"))
	wantWords(t, change(t, from, to, preview.Options{}).Markdown(),
		"\n| Pool | Cost |\n| --- | --- |\n| `worker` | reboot |\n")
	// This cluster lacks the old tree, and that warning is not folded away.
	wantWords(t, change(t, from, to, withCluster(t)).Markdown(),
		"\n| Pool | Before | After | Cost | Nodes |\n", "\n- warning: the cluster is behind")
}

func TestAnEditThatReachesNoPoolSaysWhy(t *testing.T) {
	text := edit(t, arguments("wroker", "a"), arguments("wroker", "b"), preview.Options{})
	wantWords(t, text, "Sound: 1 warning; no node changes\n", "[no-pool]")
}

func TestAFolderThatOnlyOneSideHasIsNamedAsThat(t *testing.T) {
	config := arguments("worker", "a")
	trees := preview.Trees{From: onDisk(t, "old/a.yaml", config), To: onDisk(t, "new/a.yaml", config)}
	fleet, err := trees.Each(t.Context(), "*", "", preview.Options{})
	if err != nil {
		t.Fatal(err)
	}
	wantWords(t, fleet.Text(false), "== new\nwarning: the change adds this folder",
		"== old\nwarning: the change removes this folder", "Sound: may cost a reboot in 2 of 2 clusters\n",
		"new  Sound: may cost a reboot in worker; only one side has this folder\n",
		"old  Sound: may cost a reboot in worker; only one side has this folder\n")

	// A dump settles what a new folder costs, but not whether a removed one's objects go.
	fleet, err = trees.Each(t.Context(), "*", "", withCluster(t))
	if err != nil {
		t.Fatal(err)
	}
	wantWords(t, fleet.Text(false), "new  Sound: costs a reboot in worker\n", "old  Sound: may cost a reboot",
		"Sound: costs a reboot in 1 of 2 clusters; may cost a reboot in 1 of 2 clusters\n")
}

func TestANewFoldersDesiredUpdateMayBeTheClustersRelease(t *testing.T) {
	trees := preview.Trees{From: t.TempDir(), To: onDisk(t, "east/a.yaml", desiring("4.20.3"))}
	fleet, err := trees.Each(t.Context(), "*", "", preview.Options{})
	if err != nil {
		t.Fatal(err)
	}
	wantWords(t, fleet.Text(false), "Sound: may update the cluster to 4.20.3; may cost a reboot in master and worker;")
}
