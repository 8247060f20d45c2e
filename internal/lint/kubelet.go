package lint

import (
	"cmp"
	"path"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/optional"
	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/kubelet"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const (
	kubeletConfPath  = "/etc/kubernetes/kubelet.conf"
	kubeletAPI       = "kubelet.config.k8s.io/v1beta1"
	useKubeletConfig = "remove the file, and put the settings in a KubeletConfig"
)

// kubeletSettings are the fields of a KubeletConfiguration, from a KubeletConfig or from a file.
type kubeletSettings struct {
	*doc.Node
	rules release.Rules
	say   func(code, field, message, remedy string)
	// systemMemory is the memory of systemReserved on the node, or "" if only the node can tell.
	systemMemory string
	// isMerged is set where upstream lays the settings over the templates' own.
	isMerged bool
}

// text returns a string's content or a number's spelling, or "".
func (k *kubeletSettings) text(keys ...string) string { return optional.Value(k.Get(keys...)).Text }

// exit reports a setting on which the kubelet exits as it starts.
func (k *kubeletSettings) exit(field, reason, remedy string) {
	code := unlessPlaceholder(finding.CodeKubeletSetting, optional.Value(k.At(field)).Text)
	k.say(code, field, "the kubelet exits: "+reason, remedy)
}

// settingsOf returns a KubeletConfig's settings. What does not parse has a finding of its own.
func settingsOf(config *manifests.KubeletConfig) *doc.Node {
	root, _ := doc.ParseJSON(config.Spec.KubeletConfig)
	return root
}

func (c *cluster) checkKubeletConfigs() {
	defaultMemory := c.defaultSystemMemory()
	for i := range c.in.KubeletConfigs {
		config := &c.in.KubeletConfigs[i]
		k := kubeletSettings{Node: settingsOf(config), rules: c.rules, isMerged: true}
		k.say = func(code, field, message, remedy string) {
			c.log.Add(code, config.At(doc.Join("spec.kubeletConfig", field)), message, remedy)
		}
		switch {
		case optional.Value(config.Spec.AutoSizingReserved):
		case setsSizing(config):
			k.systemMemory = cmp.Or(k.text("systemReserved", "memory"), stockSystemMemory)
		default:
			k.systemMemory = defaultMemory
		}
		k.checkValues()
		k.checkAgreement()
	}
}

// isKubeletFile tells kubelet.conf, and the drop-ins that the kubelet reads.
func (n *node) isKubeletFile(f *file) bool {
	isDropin := isBelow(f.Path, kubeletDropinDir) && path.Ext(f.Path) == ".conf"
	return f.Path == kubeletConfPath || (isDropin && n.kubeletReads(kubeletDropinDir))
}

func (n *node) checkKubeletFile(f *file) {
	if !n.isKubeletFile(f) {
		return
	}
	root, ok := n.loadKubeletFile(f)
	if !ok {
		return
	}
	k := kubeletSettings{Node: root, rules: n.rules}
	k.say = func(code, field, message, remedy string) { n.reportContent(code, f, field+": "+message, remedy) }
	k.checkValues()
	if f.Path == kubeletConfPath {
		k.checkAgreement()
		n.checkReplacement(f, root)
	}
}

func (n *node) loadKubeletFile(f *file) (*doc.Node, bool) {
	text, ok := n.read(f)
	if !ok {
		return nil, false
	}
	remedy := useKubeletConfig
	refuse := func(reason string) (*doc.Node, bool) {
		n.reportContent(finding.CodeUnloadableConfig, f, "the kubelet cannot load it, and exits: "+reason, remedy)
		return nil, false
	}
	root, err := parseYAML(text)
	if err != nil {
		return refuse(err.Error())
	}
	if root.Str("kind") != "KubeletConfiguration" || root.Str("apiVersion") != kubeletAPI {
		if f.Path == kubeletConfPath {
			return refuse("it replaces the whole file, and is not a KubeletConfiguration of " + kubeletAPI)
		}
		remedy = "start it with apiVersion: " + kubeletAPI + " and kind: KubeletConfiguration"
		return refuse("it is not a KubeletConfiguration")
	}
	if wrong := kubelet.WrongTypes(root); len(wrong) > 0 {
		remedy = wrong[0].Remedy
		return refuse(wrong[0].Field + ": " + wrong[0].Message)
	}
	return root, true
}

// parseYAML returns a file's first document, which is all that the programs on a node read. It may be null.
func parseYAML(text string) (*doc.Node, *doc.Error) {
	documents, err := doc.Parse([]byte(text))
	if len(documents) == 0 {
		return &doc.Node{}, err
	}
	return &documents[0].Root, nil
}

// checkReplacement knows that a user's kubelet.conf takes the place of the cluster's, and is not merged with it.
func (n *node) checkReplacement(f *file, root *doc.Node) {
	var lost []string
	for _, field := range []string{"authentication", "clusterDNS", "clusterDomain", "staticPodPath"} {
		if root.Get(field) == nil {
			lost = append(lost, field)
		}
	}
	if len(lost) > 0 {
		message := "it replaces the whole file, so the kubelet is left without " + strings.Join(lost, ", ")
		n.reportContent(finding.CodeKubeletSetting, f, message, useKubeletConfig)
		return
	}
	const message = "it replaces the whole file, so feature gates, the TLS profile and KubeletConfigs no longer apply"
	n.reportContent(finding.CodeGeneratedFile, f, message, useKubeletConfig)
}
