package names

import "iter"

// TemplateImageKeys pairs each key of images.json with its key in a template's .Images.
func TemplateImageKeys() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, pair := range [][2]string{
			{"machineConfigOperator", "machineConfigOperator"}, {"machineConfigOperator", "apiServerWatcherKey"},
			{"infraImage", "infraImageKey"}, {"keepalivedImage", "keepalivedImage"}, {"corednsImage", "corednsImage"},
			{"haproxyImage", "haproxyImage"}, {"baremetalRuntimeCfgImage", "baremetalRuntimeCfgImage"},
			{"kubeRbacProxy", "kubeRbacProxyImage"}, {"dockerRegistryImage", "dockerRegistryImage"},
			{"etcd", "etcdKey"}, {"kubeClientAgentImage", "kubeClientAgentImageKey"},
			{"clusterEtcdOperatorImage", "clusterEtcdOperatorImageKey"},
		} {
			if !yield(pair[0], pair[1]) {
				return
			}
		}
	}
}
