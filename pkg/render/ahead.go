package render

import (
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/report"
)

// ahead starts a stage beside those that come before it, and returns the call that waits for its value.
// It is as if the stage ran at that call: once the log has a refusal, it gives nothing and says nothing.
func ahead[T any](log *report.Log, stage func(*report.Log) T) func() T {
	var (
		value, none T
		own         report.Log
		running     sync.WaitGroup
	)
	if !log.Refused() {
		running.Go(func() { value = stage(&own) })
	}
	return func() T {
		running.Wait()
		if log.Refused() {
			return none
		}
		log.Append(own.Findings()...)
		return value
	}
}
