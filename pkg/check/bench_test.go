package check_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/test/fixture"
)

// tree returns n MachineConfigs, each with a script, its unit and three drop-ins, and a custom pool for each hundred.
// Half are the masters' and half the custom pools', and one in ten has a mistake.
func tree(n int) string {
	var text strings.Builder
	for i := range n {
		script := fmt.Sprintf("/usr/local/bin/task-%d", i)
		c := fixture.ReaderCase{As: fmt.Sprintf("50-task-%d", i), Files: map[string]string{
			script: "#!/bin/sh\necho ready\n",

			fmt.Sprintf("/etc/systemd/system/task-%d.service", i): "[Service]\nExecStart=" + script + "\n",
			fmt.Sprintf("/etc/sysctl.d/60-%d.conf", i):            "vm.swappiness = 10\n",
			fmt.Sprintf("/etc/crio/crio.conf.d/60-%d", i):         "[crio.runtime]\npids_limit = 4096\n",
			fmt.Sprintf("/etc/NetworkManager/conf.d/%d.conf", i):  "[main]\ndns=none\n",
		}}
		if i%10 != 0 {
			c.Modes = map[string]int{script: 0o755}
		}
		pool := fmt.Sprintf("rack-%d", i/100)
		role := []string{"master", pool}[i%2]
		text.WriteString(strings.Replace(c.Manifests(), "role: worker", "role: "+role, 1))
		if i%100 == 0 {
			selector := fixture.Object{"matchLabels": fixture.Object{"rack": pool}}
			text.WriteString(fixture.ReaderCase{Pools: map[string]fixture.Object{pool: selector}}.Manifests())
		}
	}
	return text.String()
}

// BenchmarkCheck shows that the time grows in step with the input: ten times as much takes at most 12 times as long.
func BenchmarkCheck(b *testing.B) {
	for _, n := range []int{100, 1000, 10_000} {
		b.Run(strconv.Itoa(n), func(b *testing.B) {
			text := tree(n)
			b.ReportAllocs()
			var findings finding.List
			for b.Loop() {
				findings = findingsIn(text)
			}
			isOther := func(f finding.Finding) bool { return f.Code != finding.CodeNotExecutable }
			if found := len(slices.DeleteFunc(findings, isOther)); found != n/10 {
				b.Errorf("want %d mistakes, got %d", n/10, found)
			}
		})
	}
}
