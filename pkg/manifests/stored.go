package manifests

import (
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
)

// ControllerConfig returns the one that a dump or an output folder holds. It is nil if there is
// none, and with an error, which is a [finding.List].
func (c *Collection) ControllerConfig() (*ControllerConfig, error) {
	d := c.store().Find(names.KindControllerConfig, "", names.ControllerConfig)
	if d == nil {
		return nil, nil
	}
	var log report.Log
	stored := decode[ControllerConfig](d, &log)
	return stored, log.Err()
}
