package manifests

import (
	"encoding/json"
	"errors"
	"strconv"
)

// RoleLabel is the label by which pools select MachineConfigs.
const RoleLabel = "machineconfiguration.openshift.io/role"

// MachineConfig is a piece of a node's configuration, or a pool's whole rendered one.
type MachineConfig struct {
	Object
	Spec MachineConfigSpec `json:"spec"`
}

// MachineConfigSpec is what a rendered name is a hash of.
type MachineConfigSpec struct {
	// Config is an Ignition config of spec 2.2 or 3.0 to 3.5, or nil.
	Config                         json.RawMessage `json:"config"`
	KernelArguments                []string        `json:"kernelArguments"`
	KernelType                     string          `json:"kernelType"`
	Extensions                     []string        `json:"extensions"`
	FIPS                           bool            `json:"fips"`
	OSImageURL                     string          `json:"osImageURL"`
	BaseOSExtensionsContainerImage string          `json:"baseOSExtensionsContainerImage"`
}

// MachineConfigPool is a set of nodes that share one rendered MachineConfig.
type MachineConfigPool struct {
	Object
	Spec   PoolSpec   `json:"spec"`
	Status PoolStatus `json:"status,omitempty"`
}

// PoolSpec says which MachineConfigs and nodes belong to a pool.
type PoolSpec struct {
	MachineConfigSelector *Selector `json:"machineConfigSelector,omitempty"`
	NodeSelector          *Selector `json:"nodeSelector,omitempty"`
	Paused                bool      `json:"paused"`
	// MaxUnavailable is a number of nodes, or a percentage such as "25%".
	MaxUnavailable  Amount            `json:"maxUnavailable,omitempty"`
	Configuration   PoolConfiguration `json:"configuration,omitempty"`
	PinnedImageSets []Reference       `json:"pinnedImageSets,omitempty"`
	OSImageStream   Reference         `json:"osImageStream,omitempty"`
}

// PoolStatus says what a pool's nodes run.
type PoolStatus struct {
	Configuration PoolConfiguration `json:"configuration,omitempty"`
	MachineCount  int               `json:"machineCount,omitempty"`
	Other         Other             `json:"-" doc:"other"`
}

// PoolConfiguration names a rendered MachineConfig and those merged into it.
type PoolConfiguration struct {
	Name   string      `json:"name,omitempty"`
	Source []Reference `json:"source,omitempty"`
}

// Reference names another object.
type Reference struct {
	APIVersion string `json:"apiVersion,omitempty"`
	Kind       string `json:"kind,omitempty"`
	Namespace  string `json:"namespace,omitempty"`
	Name       string `json:"name,omitempty"`
}

// Amount is a value that manifests write as a number or a string: 2, "25%", "10Gi".
type Amount string

// UnmarshalJSON accepts a number or a string.
func (a *Amount) UnmarshalJSON(data []byte) error {
	var number json.Number
	if json.Unmarshal(data, (*string)(a)) == nil {
		return nil
	}
	if json.Unmarshal(data, &number) != nil {
		return errors.New("is neither a number nor a string")
	}
	*a = Amount(number)
	return nil
}

// MarshalJSON writes a whole number as a number, and anything else as a string.
func (a Amount) MarshalJSON() ([]byte, error) {
	if i, err := strconv.Atoi(string(a)); err == nil {
		return json.Marshal(i)
	}
	return json.Marshal(string(a))
}

// KubeletConfig changes the kubelet's settings in the pools that it selects.
type KubeletConfig struct {
	Object
	Spec KubeletConfigSpec `json:"spec"`

	_ struct{} `drop:"status"`
}

// KubeletConfigSpec is a KubeletConfig's settings.
type KubeletConfigSpec struct {
	MachineConfigPoolSelector *Selector `json:"machineConfigPoolSelector,omitempty"`
	// KubeletConfig holds fields of a kubelet.config.k8s.io/v1beta1 KubeletConfiguration.
	KubeletConfig      json.RawMessage `json:"kubeletConfig,omitempty"`
	AutoSizingReserved *bool           `json:"autoSizingReserved,omitempty"`
	LogLevel           *int32          `json:"logLevel,omitempty"`
	TLSSecurityProfile *TLSProfile     `json:"tlsSecurityProfile,omitempty"`
}

// ContainerRuntimeConfig changes CRI-O's settings in the pools that it selects.
type ContainerRuntimeConfig struct {
	Object
	Spec RuntimeConfigSpec `json:"spec"`

	_ struct{} `drop:"status"`
}

// RuntimeConfigSpec is a ContainerRuntimeConfig's selector and settings.
type RuntimeConfigSpec struct {
	MachineConfigPoolSelector *Selector        `json:"machineConfigPoolSelector,omitempty"`
	ContainerRuntimeConfig    *RuntimeSettings `json:"containerRuntimeConfig,omitempty"`
}

// RuntimeSettings is what a ContainerRuntimeConfig can set.
type RuntimeSettings struct {
	PidsLimit                *int64  `json:"pidsLimit,omitempty"`
	LogLevel                 string  `json:"logLevel,omitempty"`
	LogSizeMax               Amount  `json:"logSizeMax,omitempty"`
	OverlaySize              Amount  `json:"overlaySize,omitempty"`
	DefaultRuntime           string  `json:"defaultRuntime,omitempty"`
	AdditionalLayerStores    []Store `json:"additionalLayerStores,omitempty"`
	AdditionalImageStores    []Store `json:"additionalImageStores,omitempty"`
	AdditionalArtifactStores []Store `json:"additionalArtifactStores,omitempty"`
}

// Store is a folder of read-only container content.
type Store struct {
	Path string `json:"path"`
}

// MachineOSConfig asks for a pool's OS image to be built in the cluster.
type MachineOSConfig struct {
	Object
	Spec struct {
		MachineConfigPool Reference `json:"machineConfigPool"`
		Other             Other     `json:"-" doc:"other"`
	} `json:"spec"`

	_ struct{} `drop:"status"`
}

// OSImageStream lists the OS images that pools can choose from.
type OSImageStream struct {
	Object
	Spec struct {
		DefaultStream string `json:"defaultStream,omitempty"`
	} `json:"spec"`
	Status struct {
		DefaultStream    string     `json:"defaultStream,omitempty"`
		AvailableStreams []OSStream `json:"availableStreams,omitempty"`
	} `json:"status"`
}

// OSStream is one choice of OS image.
type OSStream struct {
	Name              string `json:"name"`
	OSImage           string `json:"osImage"`
	OSExtensionsImage string `json:"osExtensionsImage"`
}

// PinnedImageSet has nodes fetch images ahead of need, and keep them.
type PinnedImageSet struct {
	Object
	Spec struct {
		PinnedImages []Reference `json:"pinnedImages"`
	} `json:"spec"`

	_ struct{} `drop:"status"`
}
