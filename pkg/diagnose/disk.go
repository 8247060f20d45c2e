package diagnose

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/compare/patch"
	"github.com/bootstrap-render/bootstrap-render/internal/host/archive"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/merge"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/drift"
	"github.com/bootstrap-render/bootstrap-render/pkg/diagnose/internal/gathered"
	"github.com/bootstrap-render/bootstrap-render/pkg/diff"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// disk is a node's files, compared with its config.
type disk struct {
	drift.Result
	config string
	// node has no name if neither the root nor the dump tells it.
	node *node
	// isHosted is set for a node of a HyperShift cluster.
	isHosted bool
}

func (c *cluster) readDisk(path string) (*disk, error) {
	refuse := func(code string, err error, remedy string) error {
		return finding.List{report.New(code, finding.Place{File: path}, err.Error(), remedy)}
	}
	root, err := openRoot(path)
	if err != nil {
		return nil, refuse(finding.CodeUnreadable, err, "give a node's root, such as /host in oc debug, or a sosreport")
	}
	d := &disk{node: c.nodeCalled(root.Hostname())}
	config, err := c.currentConfig(root, path, d)
	if err != nil {
		remedy := "give the root of a node with " + gathered.CurrentConfigPath + ", or add a dump of its cluster"
		return nil, refuse(finding.CodeMissingInput, err, remedy)
	}
	parsed := c.parse(*config)[0].Config
	if parsed == nil {
		err := fmt.Errorf("%s has no valid Ignition config", config.Name)
		return nil, refuse(finding.CodeInvalidIgnition, err, "copy the node's files again")
	}
	d.config = cmp.Or(config.Name, "its config")
	d.Result = drift.Compare(root, parsed, config.Spec.KernelArguments, release.Of(merge.BuildOf(config)))
	return d, nil
}

func openRoot(path string) (*drift.Root, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", errors.Unwrap(err))
	}
	if info.IsDir() {
		return drift.NewRoot(os.DirFS(path)), nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", errors.Unwrap(err))
	}
	defer func() { _ = file.Close() }() // it was only read
	stream, err := archive.Open(file)
	if err != nil {
		return nil, err
	}
	return drift.LoadRoot(stream)
}

func (c *cluster) nodeCalled(hostname string) *node {
	for _, n := range c.nodes {
		if hostname != "" && n.hasHostname(hostname) {
			return n
		}
	}
	return &node{name: hostname}
}

// currentConfig returns the config that the daemon validates against. It keeps
// the root's copies, since one may be the config that the cluster lacks.
func (c *cluster) currentConfig(root *drift.Root, rootPath string, d *disk) (*manifests.MachineConfig, error) {
	n := d.node
	copies := map[string]*manifests.MachineConfig{}
	for _, path := range []string{gathered.ServedConfigPath, gathered.CurrentConfigPath, gathered.HostedConfigPath} {
		data, err := root.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err == nil && len(data) == 0 && path == gathered.CurrentConfigPath {
			d.isHosted = true
			continue
		}
		if err == nil {
			copies[path], err = gathered.ReadConfig(rootPath+path, bytes.NewReader(data))
		}
		if err != nil {
			return nil, fmt.Errorf("%s cannot be read: %w", path, err)
		}
		c.files.AddCopy(gathered.Copy{Config: *copies[path], File: rootPath + path})
	}
	if hosted := copies[gathered.HostedConfigPath]; hosted != nil { // as the daemon's syncNodeHypershift reads it
		d.isHosted = true
		return hosted, nil
	}
	// The config that a node first booted from is its current one only until its first update.
	if config := cmp.Or(copies[gathered.CurrentConfigPath], c.rendered[n.current]); config != nil {
		return config, nil
	}
	served := copies[gathered.ServedConfigPath]
	if served == nil {
		return nil, errors.New("the node's current config is not here")
	}
	if served.Name != n.current && !d.isHosted {
		at := finding.Place{File: rootPath + gathered.ServedConfigPath}
		const text = "the node's current config is not here, so its files are compared with this, its first"
		const remedy = "add " + gathered.CurrentConfigPath
		c.findings = append(c.findings, report.New(finding.CodeIncompleteInput, at, text, remedy))
	}
	return served, nil
}

// diskTroubles lists every difference between a node's root and its config.
func (c *cluster) diskTroubles() []Trouble {
	if c.disk == nil {
		return nil
	}
	var troubles []Trouble
	if len(c.disk.Mismatches) > 0 {
		troubles = append(troubles, c.drifted(c.disk))
	}
	if unseen := c.disk.Unseen; len(unseen) > 0 {
		summary := fmt.Sprintf("%s of the config could not be compared", report.Count(len(unseen), "path"))
		troubles = append(troubles, Trouble{Kind: NotCollected, Summary: summary, Evidence: unseen})
	}
	return troubles
}

func (c *cluster) drifted(d *disk) Trouble {
	p := c.poolOrStandIn(names.PoolOf(d.config))
	t := Trouble{Kind: Drift, Pools: []string{p.Name}}
	t.Summary = fmt.Sprintf("the node's disk differs from %s in %s", d.config, report.Count(len(d.Mismatches), "place"))
	if d.node.name != "" {
		t.Nodes = []string{d.node.name}
	}
	for _, m := range d.Mismatches {
		difference := Difference{Change: c.changeOf(m)}
		if owner := c.selection(p).owners[m.Item]; owner != nil {
			difference.MachineConfig = owner.Name
		}
		t.Differences = append(t.Differences, difference)
	}
	c.mendDrift(&t, d.node, d.Mismatches)
	return t
}

// changeOf words a mismatch as the change from the config to the disk.
func (c *cluster) changeOf(m drift.Mismatch) diff.Change {
	change := diff.Change{Kind: m.Kind, Name: c.nameOf(m.Item), Action: "changed", Details: slices.Clone(m.Details)}
	if m.Deleted {
		change.Action = "deleted"
	}
	lines := patch.Of(m.Name, m.Want, m.Have, patch.Options{ShowSecrets: c.opts.ShowSecrets})
	change.Patch = lines.Text
	if lines.Note != "" {
		change.Details = append(change.Details, lines.Note)
	}
	if isPrivate := m.Mode&0o004 == 0; isPrivate && !c.opts.ShowSecrets {
		change.Patch = withoutContext(change.Patch)
	}
	return change
}

// withoutContext blanks the unchanged lines of a unified diff.
func withoutContext(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, " ") {
			line = " " + secrets.Hidden + "\n"
		}
		b.WriteString(line)
	}
	return b.String()
}
