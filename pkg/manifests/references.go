package manifests

import (
	"cmp"
	"fmt"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// taggedImage ties an image to the payload tags that can name it, best first.
type taggedImage struct {
	image    *string
	from     finding.Place
	required bool
	tags     []string
}

func (p *Payload) taggedImages() []taggedImage {
	i, os := &p.Images, &p.OSImage
	return []taggedImage{
		{&i.MachineConfigOperator, i.From, true, []string{names.OperatorTag}},
		{&i.Infra, i.From, true, []string{"pod"}},
		{&i.Keepalived, i.From, false, []string{"keepalived-ipfailover"}},
		{&i.CoreDNS, i.From, false, []string{"coredns"}},
		{&i.HAProxy, i.From, false, []string{"haproxy-router"}},
		{&i.BaremetalRuntimeCfg, i.From, false, []string{"baremetal-runtimecfg"}},
		{&i.KubeRBACProxy, i.From, false, []string{"kube-rbac-proxy"}},
		{&i.DockerRegistry, i.From, false, []string{"docker-registry"}},
		{&os.Base, os.From, false, osTags("")},
		{&os.Extensions, os.From, false, osTags("-extensions")},
	}
}

// osTags lists the tags that OpenShift and OKD have given the OS image, each with the suffix.
func osTags(suffix string) []string {
	var tags []string
	for _, tag := range []string{"rhel-coreos", "stream-coreos", "centos-stream-coreos-9", "fedora-coreos"} {
		tags = append(tags, tag+suffix)
	}
	return tags
}

// tagsOf returns an ImageStream's pull specs by tag.
func tagsOf(stream *doc.Node) map[string]string {
	tags := map[string]string{}
	for _, tag := range stream.Each("spec", "tags") {
		if tag.Str("from", "kind") == "DockerImage" {
			tags[tag.Str("name")] = tag.Str("from", "name")
		}
	}
	return tags
}

// commitOf returns the commit that an ImageStream's tag was built from, or "".
func commitOf(references *doc.Node, name string) string {
	for _, tag := range references.Each("spec", "tags") {
		if tag.Str("name") == name {
			return tag.Str("annotations", "io.openshift.build.commit.id")
		}
	}
	return ""
}

// takeReferences reads image-references. Its images replace those already set.
func (p *Payload) takeReferences(c *read.Set, file read.Location, log *report.Log) {
	blob := Blob(c.Text(file))
	if blob.Data == nil {
		return
	}
	root := parseBlob(blob, log)
	if root == nil {
		return
	}
	if len(root.Each("spec", "tags")) == 0 {
		at := finding.Place{File: blob.From.File, Line: root.LineOf("spec.tags"), Field: "spec.tags"}
		log.Add(finding.CodeMissingInput, at, "there are no tags", "give the payload's image-references file")
		return
	}
	p.Tags = tagsOf(root)
	p.ControllerVersion = cmp.Or(p.ControllerVersion, commitOf(root, names.OperatorTag))
	p.TuningVersion = commitOf(root, names.TuningTag)
	if p.Version == "" {
		p.Version = root.Str("metadata", "name")
	}
	p.Created = cmp.Or(p.Created, root.Str("metadata", "creationTimestamp"))
	p.Images.From = finding.Place{File: blob.From.File, Field: "spec.tags"}
	p.OSImage.From = p.Images.From
	p.takeTaggedImages(log)
}

func (p *Payload) takeTaggedImages(log *report.Log) {
	for _, t := range p.taggedImages() {
		for _, tag := range t.tags {
			if image := p.Tags[tag]; image != "" {
				*t.image = image
				break
			}
		}
		if t.required && *t.image == "" {
			log.Add(finding.CodeMissingInput, t.from, fmt.Sprintf("there is no tag %q", t.tags[0]),
				"give the payload's image-references file whole")
		}
	}
}
