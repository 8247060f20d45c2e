package render

import (
	"cmp"
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// warnOfRetries gives both names of each pool that has one before the controller's pending retries, and another after.
// No dump shows when those are due: the wait doubles with each failure, up to 11 minutes.
func warnOfRetries(pending []string, before, after *Result, log *report.Log) {
	if before == nil || after == nil {
		return
	}
	for _, pool := range after.Pools {
		until, then := nameForNow(before.Pool(pool.Name)), nameForNow(&pool)
		if until == then {
			continue
		}
		message := fmt.Sprintf("the pool has %s until the controller retries %s, and then %s",
			cmp.Or(until, "no rendered config"), report.InWords(pending, mostNamed), then)
		log.Add(finding.CodeRetryPending, pool.Object.At(""), message,
			"wait up to 11 minutes, and make no other change until oc get machineconfigpools shows the second name")
	}
}

// nameForNow returns "" for a nil pool.
func nameForNow(pool *Pool) string {
	switch {
	case pool == nil:
		return ""
	case len(pool.Delays) > 0:
		return pool.ClusterName
	}
	return pool.Config.Name
}
