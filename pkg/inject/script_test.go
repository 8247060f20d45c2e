package inject

import (
	"strings"
	"testing"
)

// In these scripts, "@" marks where the call belongs.
var shapes = []string{
	"@run_it --user 0 \\\n\t\"${MACHINE_CONFIG_OPERATOR_IMAGE}\" \\\n\tbootstrap \\\n\t\t--dest-dir=/assets/x\n",
	"  @podman run \"$(image_for machine-config-operator)\" bootstrap \"${flags[@]}\"",
	"@podman run $MCO bootstrap --root-ca /assets/ca\n",
	"if ! @podman run $MCO \"bootstrap\" --root-ca=x; then exit 1; fi\n",
	"rm -r out && TRIES=2 @podman run $MCO /usr/bin/machine-config-operator bootstrap $FLAGS | tee log\n",
	"# it's here\nflags=(\n a # the step's\n 'b )'\n)\n@podman run $MCO bootstrap --root-ca=x\n",
	"cat <<-'END' >f\n\tdon't podman run $MCO bootstrap --root-ca=x\n\tEND\n@podman run $MCO bootstrap --root-ca=x\n",
	"x=\"$(a -o 'b=\"' \"c\")\"; read -r y <<<\"$x\"\n@podman run $MCO bootstrap\\\n --root-ca=x\n",
	"case $a in b) @podman run $MCO bootstrap --root-ca=x ;; *) @podman run $MCO bootstrap --root-ca=y ;; esac\n",

	"",
	"# podman run $MACHINE_CONFIG_OPERATOR_IMAGE bootstrap --root-ca=x\n",
	"echo running $MACHINE_CONFIG_OPERATOR_IMAGE bootstrap now\n",
	"say 'podman run $MCO\n podman run $MCO bootstrap --root-ca=x'\n",
	"podman run $CLUSTER_BOOTSTRAP_IMAGE bootstrap --asset-dir=/assets\n",
	"podman run $MACHINE_CONFIG_OPERATOR_IMAGE bootstrap --manifest-dir=/etc/mcc/bootstrap\n",
}

func marked(shape, with string) string {
	return strings.NewReplacer("[@]", "[@]", "@", with).Replace(shape)
}

func TestTheStepIsFoundByItsShape(t *testing.T) {
	for _, shape := range shapes {
		stock, want := marked(shape, ""), marked(shape, callOfStep)
		if got, hasStep := withStep(stock); got != want || hasStep != (stock != want) {
			t.Errorf("found %t, and wrote:\n%s\nwant:\n%s", hasStep, got, want)
		}
	}
}

func TestInputsThatARenderLacksAreNamed(t *testing.T) {
	const script = `podman run $MCO bootstrap --root-ca=/assets/tls/root-ca.crt --dest-dir=/assets/out \
  --config-file=/assets/manifests/cluster-config.yaml --new-ca=/assets/tls/new.crt
cp -f out/bootstrap/manifests/* openshift/* "$PWD/manifests"/* image-references extra/* /etc/mcc/bootstrap/
cp auth/kubeconfig /etc/mcs/`
	var got []string
	for _, input := range unreadInputs(script) {
		got = append(got, input.bare())
	}
	if strings.Join(got, " ") != "tls/new.crt extra/*" {
		t.Errorf("got %q", got)
	}
}

func FuzzAnEditOnlyAddsTheCallAndOnlyOnce(f *testing.F) {
	for _, shape := range shapes {
		f.Add(marked(shape, ""))
	}
	f.Fuzz(func(t *testing.T, script string) {
		once, _ := withStep(script)
		twice, _ := withStep(once)
		if once != twice || strings.ReplaceAll(once, callOfStep, "") != strings.ReplaceAll(script, callOfStep, "") {
			t.Errorf("%q became %q, and then %q", script, once, twice)
		}
	})
}
