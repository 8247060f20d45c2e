// Package diagnose says which pools and nodes of a cluster are in trouble, why, and what mends it.
//
// Call [Run] with whatever there is: the installer's log bundle, a must-gather, an Insights
// archive, the output of "oc get mc,mcp,nodes", a live cluster's objects, or a node's own files.
// It runs no command, and changes nothing.
package diagnose

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// Input is what is known of a cluster. Any one part is enough.
type Input struct {
	// Dumps are files, folders and archives. If they are from several clusters, each must hold a whole one.
	Dumps []manifests.Location
	// Stream is one more dump, such as standard input. Findings call it StreamName.
	Stream     io.Reader
	StreamName string
	// Collection has objects that are read already, as package live gives them. Run adds the dumps to it.
	Collection *manifests.Collection
	// NodeRoot is the path of a node's root file system, or of a folder or an archive
	// with part of it, such as a sosreport. It is compared with the node's config.
	NodeRoot string
}

// Options are a diagnosis's settings. The zero value is usable.
type Options struct {
	// ShowSecrets prints what looks like a secret, in messages and in changed lines.
	ShowSecrets bool
}

// Run reads the input and diagnoses it. Trouble in the cluster is no error. The error is
// a finding.List that says why the input cannot be read, and the report is then nil.
func Run(in Input, opts Options) (*Report, error) {
	c, err := readCluster(in, opts)
	if errors.Is(err, errSeveralClusters) {
		return runEach(in, opts)
	}
	if err != nil {
		return nil, err
	}
	troubles := slices.Concat(
		c.bootstrapTroubles(), c.certificateTroubles(), c.configTroubles(), c.membershipTroubles(),
		c.degradedTroubles(), c.downTroubles(), c.pinnedImageTroubles(), c.diskTroubles(), c.hostnameTroubles(),
		c.strayDrains(), c.rolloutTroubles(),
	)
	troubles = append(troubles, c.operatorTroubles(troubles)...)
	if !slices.ContainsFunc(troubles, func(t Trouble) bool { return t.Kind == UpgradeFailed }) {
		troubles = append(troubles, c.upgradeTroubles()...)
	}
	troubles = append(troubles, c.behindTroubles()...)
	slices.SortStableFunc(troubles, func(a, b Trouble) int { return cmp.Compare(a.rank(), b.rank()) })
	hasFault := slices.ContainsFunc(troubles, func(t Trouble) bool { return t.Kind.isFault() })
	if !hasFault && len(c.unparsed) > 0 { // the fault may lie in what could not be read
		return nil, c.unparsed
	}
	return c.report(troubles), nil
}
