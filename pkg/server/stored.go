package server

import (
	"encoding/json"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

// storedConfig is a MachineConfig as the server writes it into a file. The order of the fields is part of that file.
type storedConfig struct {
	Kind       string `json:"kind"`
	APIVersion string `json:"apiVersion"`
	Metadata   struct {
		Name              string                     `json:"name"`
		CreationTimestamp string                     `json:"creationTimestamp,omitempty"`
		Labels            map[string]string          `json:"labels,omitempty"`
		Annotations       map[string]string          `json:"annotations,omitempty"`
		OwnerReferences   []manifests.OwnerReference `json:"ownerReferences,omitempty"`
	} `json:"metadata"`
	Spec struct {
		OSImageURL                     string          `json:"osImageURL"`
		BaseOSExtensionsContainerImage string          `json:"baseOSExtensionsContainerImage"`
		Config                         json.RawMessage `json:"config"`
		KernelArguments                []string        `json:"kernelArguments"`
		Extensions                     []string        `json:"extensions"`
		FIPS                           bool            `json:"fips"`
		KernelType                     string          `json:"kernelType"`
	} `json:"spec"`
}

func storedForm(mc manifests.MachineConfig) storedConfig {
	stored := storedConfig{Kind: "MachineConfig", APIVersion: names.MachineAPI}
	stored.Metadata.Name = mc.Name
	stored.Metadata.CreationTimestamp = mc.CreationTimestamp
	stored.Metadata.Labels = mc.Labels
	stored.Metadata.Annotations = mc.Annotations
	stored.Metadata.OwnerReferences = mc.OwnerReferences
	stored.Spec.OSImageURL = mc.Spec.OSImageURL
	stored.Spec.BaseOSExtensionsContainerImage = mc.Spec.BaseOSExtensionsContainerImage
	stored.Spec.Config = mc.Spec.Config
	stored.Spec.KernelArguments = slices.Clone(mc.Spec.KernelArguments)
	stored.Spec.Extensions = mc.Spec.Extensions
	stored.Spec.FIPS = mc.Spec.FIPS
	stored.Spec.KernelType = mc.Spec.KernelType
	return stored
}

// isFromCluster knows a config by the time that an API server stamps on it.
func isFromCluster(mc manifests.MachineConfig) bool { return mc.CreationTimestamp != "" }
