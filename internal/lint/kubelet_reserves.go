package lint

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/quantity"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// stockSystemMemory is systemReserved's memory on a node that is not auto-sized.
const stockSystemMemory = "1Gi"

// isSizedResource tells the entries of systemReserved that upstream hands to the node's sizing script.
func isSizedResource(name string) bool {
	return name == "cpu" || name == "memory" || name == "ephemeral-storage"
}

// setsSizing reports whether a KubeletConfig decides the node's systemReserved.
func setsSizing(config *manifests.KubeletConfig) bool {
	isSized := func(entry doc.Node) bool { return isSizedResource(entry.Key) }
	reserves := settingsOf(config).Each("systemReserved")
	return config.Spec.AutoSizingReserved != nil || slices.ContainsFunc(reserves, isSized)
}

// defaultSystemMemory returns systemReserved's memory under a KubeletConfig that does not set it,
// or "" if the release or anything else in the input may change it.
func (c *cluster) defaultSystemMemory() string {
	if c.rules.AutoSizesWorkers() {
		return ""
	}
	for i := range c.in.KubeletConfigs {
		if setsSizing(&c.in.KubeletConfigs[i]) {
			return ""
		}
	}
	for _, m := range c.merges {
		if isUsers(lastWriter(m, merge.Item{Kind: merge.File, Name: sizingPath})) {
			return ""
		}
	}
	return stockSystemMemory
}

// quantityAt returns a quantity, rounded away from zero, and reports one that the kubelet cannot parse.
func (k *kubeletSettings) quantityAt(field, value string) (int64, bool) {
	q, err := quantity.Parse(value)
	if err != nil || value != strings.TrimSpace(value) {
		k.exit(field, fmt.Sprintf("%q is not a quantity", value), "write a number and a unit, such as 512Mi or 500m")
		return 0, false
	}
	return q.Value, true
}

func (k *kubeletSettings) checkReserves() {
	for _, entry := range k.Each("kubeReserved") {
		k.checkReserve("kubeReserved", entry)
	}
	for _, entry := range k.Each("systemReserved") {
		switch {
		case isSizedResource(entry.Key) && k.isMerged && entry.Text == "": // upstream fills in its default
		case isSizedResource(entry.Key) && k.isMerged, k.rules.ReservesThroughDropin():
			k.checkReserve("systemReserved", entry)
		case !slices.Contains(reservableResources(), entry.Key):
			// A flag replaces the whole map, so the kubelet never sees this entry.
			message := fmt.Sprintf("there is no resource %q to reserve, so this has no effect", entry.Key)
			remedy := suggest.Remedy(entry.Key, reservableResources())
			k.say(finding.CodeOddContent, doc.Join("systemReserved", entry.Key), message, remedy)
		}
	}
}

func reservableResources() []string { return []string{"cpu", "memory", "ephemeral-storage", "pid"} }

func (k *kubeletSettings) checkReserve(list string, entry doc.Node) {
	const moreCoresThanAnyNode = 10_000
	field := doc.Join(list, entry.Key)
	isReplaced := entry.Key == "cpu" && k.text("reservedSystemCPUs") != ""
	if isReplaced || !k.checkChoice(field, "resource", entry.Key, reservableResources()) {
		return
	}
	amount, ok := k.quantityAt(field, entry.Text)
	switch {
	case !ok:
	case amount < 0:
		k.exit(field, fmt.Sprintf("the reserve %q is negative", entry.Text), "use zero or more")
	case entry.Key == "cpu" && amount > moreCoresThanAnyNode:
		reason := fmt.Sprintf("%q is %d cores, more than the node has", entry.Text, amount)
		k.exit(field, reason, "write cores, or thousandths of one, such as 500m")
	case entry.Key != "cpu" && strings.HasSuffix(entry.Text, "m"):
		message := fmt.Sprintf("%q is almost zero, since m means a thousandth", entry.Text)
		remedy := fmt.Sprintf("write %sMi for mebibytes", strings.TrimSuffix(entry.Text, "m"))
		k.say(finding.CodeOddContent, field, message, remedy)
	}
}

func (k *kubeletSettings) checkReservedMemory() {
	type reservation struct{ numaNode, resource string }
	seen := map[reservation]bool{}
	for i, entry := range k.Each("reservedMemory") {
		numaNode := cmp.Or(optional.Value(entry.Get("numaNode")).Text, "0")
		for _, limit := range entry.Each("limits") {
			field := doc.Join(doc.Index("reservedMemory", i)+".limits", limit.Key)
			amount, err := quantity.Parse(limit.Text)
			switch {
			case limit.Key != "memory" && !strings.HasPrefix(limit.Key, "hugepages-"):
				k.exit(field, fmt.Sprintf("%q is not a kind of memory", limit.Key), `use "memory"`)
			case err == nil && amount.Value == 0:
				k.exit(field, fmt.Sprintf("the reservation %q is zero", limit.Text), "remove it")
			case seen[reservation{numaNode, limit.Key}]:
				k.exit(field, fmt.Sprintf("NUMA node %s has %s twice", numaNode, limit.Key), "keep one entry for it")
			case limit.Key != "memory" && k.text("memoryManagerPolicy") == "Static":
				reason := fmt.Sprintf("%s: %s matches no reservation, since none has huge pages", limit.Key, limit.Text)
				k.exit(field, reason, "remove it")
			}
			seen[reservation{numaNode, limit.Key}] = true
		}
	}
}

// checkMemorySum knows that the static memory manager wants reservedMemory to add up to all that pods cannot have.
func (k *kubeletSettings) checkMemorySum() {
	if k.text("memoryManagerPolicy") != "Static" {
		return
	}
	var limits []string
	for _, entry := range k.Each("reservedMemory") {
		if limit := entry.Get("limits", "memory"); limit != nil {
			limits = append(limits, limit.Text)
		}
	}
	kube, hard := cmp.Or(k.text("kubeReserved", "memory"), "0"), k.hardMemoryThreshold()
	wanted, isWantedKnown := sumOf(k.systemMemory, kube, hard)
	given, isGivenKnown := sumOf(limits...)
	switch {
	case len(limits) == 0 && !isWantedKnown:
		k.exit("memoryManagerPolicy", `the policy "Static" needs reservedMemory`,
			"set systemReserved's memory, and reserve on NUMA node 0 the sum of it, kubeReserved's and evictionHard's")
	case isWantedKnown && isGivenKnown && given != wanted:
		const reason = "reservedMemory adds up to %s, and must equal systemReserved %s + kubeReserved %s + " +
			"evictionHard %s"
		k.exit("reservedMemory", fmt.Sprintf(reason, shownBytes(given), k.systemMemory, kube, hard),
			"make its memory limits add up to "+shownBytes(wanted))
	}
}

// sumOf adds quantities. It reports false if one is anything else, such as a percentage.
func sumOf(amounts ...string) (int64, bool) {
	var sum int64
	for _, amount := range amounts {
		q, err := quantity.Parse(amount)
		if err != nil || q.Value < 0 {
			return 0, false
		}
		sum += q.Value
	}
	return sum, true
}

func shownBytes(amount int64) string {
	const mebibyte = 1 << 20
	if amount != 0 && amount%mebibyte == 0 {
		return fmt.Sprintf("%dMi", amount/mebibyte)
	}
	return strconv.FormatInt(amount, 10)
}
