package collections

import "github.com/bootstrap-render/bootstrap-render/pkg/manifests"

// A reader's error only repeats the findings that its result carries. These are for callers that pass those on.

// Objects returns all that could be decoded, with its findings.
func Objects(c *manifests.Collection) manifests.Objects {
	objects, _ := c.Objects()
	return objects
}

// Cluster returns as much of a cluster's input as could be read, with its findings. The upgrade may be nil.
func Cluster(c *manifests.Collection, upgrade *manifests.Payload) *manifests.Input {
	in, _ := c.Cluster(upgrade)
	return in
}
