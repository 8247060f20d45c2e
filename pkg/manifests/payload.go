package manifests

import (
	"cmp"
	"fmt"
	"io/fs"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/read"
	"github.com/bootstrap-render/bootstrap-render/internal/report"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// ReadPayload reads an extracted /release-manifests folder. Objects are found by
// kind and name, whatever their files are called, and no other file is parsed.
func ReadPayload(fsys fs.FS) (*Payload, error) {
	var (
		c   = newSet(read.Payload)
		log report.Log
		p   Payload
	)
	root := read.Location{FS: fsys, Name: "."}
	if c.AddPayload(root) {
		p.take(c, root, &log)
	}
	log.Append(c.Findings...)
	p.Findings = log.Findings()
	return &p, log.Err()
}

func (p *Payload) take(c *read.Set, root read.Location, log *report.Log) {
	for _, d := range c.Documents {
		switch d.Kind {
		case "FeatureGate":
			add(&p.FeatureGates, &d, log)
		case "ClusterImagePolicy":
			add(&p.ImagePolicies, &d, log)
		case "Etcd":
			set(&p.Etcd, &d, log)
		}
	}
	var tagged Payload
	if references := root.Join("image-references"); references.Exists() {
		tagged.takeReferences(c, references, log)
	}
	p.Tags, p.ControllerVersion, p.Created = tagged.Tags, tagged.ControllerVersion, tagged.Created
	p.TuningVersion = tagged.TuningVersion

	images := findConfigMap(c, names.OperatorNamespace, names.ImagesConfigMap, log).imagesJSON(log)
	if bare := root.Join("images.json"); images.From.File == "" && bare.Exists() {
		images = Blob(c.Text(bare))
	}
	imagesVersion := p.takeImages(images, log)
	osVersion := p.takeOSImage(findConfigMap(c, names.OperatorNamespace, names.OSImageConfigMap, log), log)
	if metadata := root.Join("release-metadata"); metadata.Exists() {
		p.Version = parseBlob(Blob(c.Text(metadata)), log).Str("version")
	}
	p.Version = cmp.Or(p.Version, tagged.Version, imagesVersion, osVersion)

	switch {
	case p.Images.From.File != "":
		p.compareWithTags(&tagged, log)
	case tagged.Tags != nil:
		p.Images = tagged.Images
	case !log.Refused():
		missingFromPayload(root, "images.json: no ConfigMap "+names.ImagesConfigMap+", and no image-references", log)
	}
	if p.OSImage.From.File == "" && !log.Refused() && !slices.ContainsFunc(c.Findings, report.Refuses) {
		configMap := "ConfigMap " + names.OperatorNamespace + "/" + names.OSImageConfigMap
		missingFromPayload(root, configMap+", whose data.baseOSContainerImage names the OS image", log)
	}
}

func missingFromPayload(root read.Location, what string, log *report.Log) {
	log.Add(finding.CodeMissingInput, root.Place(), "the payload has no "+what,
		"give the whole folder that oc adm release extract --to writes")
}

// parseBlob returns nil, and reports why, unless the blob is a JSON or YAML map.
func parseBlob(blob Blob, log *report.Log) *doc.Node {
	docs, err := doc.Parse(blob.Data)
	switch {
	case err != nil:
		err.Line += blob.From.Line
		log.Append(read.Unparsable(blob.From, err))
	case len(docs) != 1 || docs[0].Root.Kind != doc.Map:
		log.Add(finding.CodeSyntax, blob.From, "this is not one JSON object", "extract the payload again")
	default:
		return &docs[0].Root
	}
	return nil
}

func (m *configMap) imagesJSON(log *report.Log) Blob {
	blob := m.text("images.json")
	if m != nil && blob.From.Field == "" {
		log.Add(finding.CodeMissingInput, m.At("data"), "there is no key images.json", "extract the payload again")
	}
	return blob
}

// takeImages reads images.json, if there is one, and returns its release version.
func (p *Payload) takeImages(blob Blob, log *report.Log) string {
	if blob.From.File == "" {
		return ""
	}
	p.Images.From = blob.From
	root := parseBlob(blob, log)
	if root == nil {
		return ""
	}
	for _, problem := range doc.Decode(root, &p.Images, doc.AnyCase) {
		if at := blob.From; problem.Message != "" { // unknown keys are images that no template of ours reads
			at.Field = doc.Join(at.Field, problem.Field)
			log.Add(finding.CodeWrongType, at, problem.Message, problem.Remedy)
		}
	}
	return root.Str("releaseVersion")
}

// takeOSImage reads the osimageurl ConfigMap, if there is one, and returns its release version.
func (p *Payload) takeOSImage(m *configMap, log *report.Log) string {
	if m == nil {
		return ""
	}
	p.OSImage = OSImage{
		Base: m.Data["baseOSContainerImage"], Extensions: m.Data["baseOSExtensionsContainerImage"],
		Legacy: m.Data["osImageURL"], From: m.At("data"),
	}
	const remedy = "use the payload's ConfigMap unedited"
	switch os := p.OSImage; {
	case os.URL() == "":
		const message = "neither this nor osImageURL names the OS image"
		log.Add(finding.CodeMissingInput, m.At("data.baseOSContainerImage"), message, remedy)
	case os.Base != "" && os.Extensions == "":
		const message = "no extensions image is named, so nodes can install no extension"
		log.Add(finding.CodeIncompleteInput, m.At("data.baseOSExtensionsContainerImage"), message, remedy)
	}
	return m.Data["releaseVersion"]
}

// compareWithTags reports where image-references, which upstream's bootstrap reads, differs from the ConfigMaps.
func (p *Payload) compareWithTags(tagged *Payload, log *report.Log) {
	const form = "this names %s, but the tag %s of image-references is %s; " +
		"the cluster uses the first, and so does this render"
	theirs := tagged.taggedImages()
	for i, ours := range p.taggedImages() {
		if other := *theirs[i].image; *ours.image != "" && other != "" && other != *ours.image {
			message := fmt.Sprintf(form, *ours.image, ours.tags[0], other)
			log.Add(finding.CodeImageMismatch, ours.from, message, "extract both from one release")
		}
	}
}
