package crio

import (
	"github.com/coreos/ignition/v2/config/v3_5/types"

	"github.com/bootstrap-render/bootstrap-render/internal/release"
	"github.com/bootstrap-render/bootstrap-render/internal/stage/generate/containers/tomlfile"
	"github.com/bootstrap-render/bootstrap-render/pkg/manifests"
)

const storagePath = "/etc/containers/storage.conf"

// storageConf is containers-storage.conf(5). Keys are written back in this order, and others are lost.
type storageConf struct {
	Storage struct {
		Driver    string         `toml:"driver"`
		RunRoot   string         `toml:"runroot"`
		GraphRoot string         `toml:"graphroot"`
		Options   storageOptions `toml:"options"`
	} `toml:"storage"`
}

type storageOptions struct {
	ImageStores        []string `toml:"additionalimagestores,omitempty"`
	ImageStore         string   `toml:"imagestore,omitempty"`
	LayerStores        []string `toml:"additionallayerstores,omitempty"`
	Size               string   `toml:"size,omitempty"`
	IgnoreChownErrors  string   `toml:"ignore_chown_errors,omitempty"`
	UseComposefs       string   `toml:"use_composefs,omitempty"`
	ForceMask          uint32   `toml:"force_mask"`
	RootAutoUsernsUser string   `toml:"root-auto-userns-user,omitempty"`
	AutoUsernsMinSize  uint32   `toml:"auto-userns-min-size"`
	AutoUsernsMaxSize  uint32   `toml:"auto-userns-max-size"`
	SkipMountHome      string   `toml:"skip_mount_home,omitempty"`
	MountProgram       string   `toml:"mount_program,omitempty"`
	MountOpt           string   `toml:"mountopt,omitempty"`
	DisableVolatile    bool     `toml:"disable-volatile,omitempty"`

	Aufs        driverOptions     `toml:"aufs,omitempty"`
	Btrfs       driverOptions     `toml:"btrfs,omitempty"`
	Overlay     driverOptions     `toml:"overlay,omitempty"`
	Vfs         driverOptions     `toml:"vfs,omitempty"`
	Zfs         driverOptions     `toml:"zfs,omitempty"`
	PullOptions map[string]string `toml:"pull_options,omitempty"`
}

// driverOptions is the keys of all the drivers, in an order that suits each.
type driverOptions struct {
	IgnoreChownErrors string `toml:"ignore_chown_errors,omitempty"`
	MountOpt          string `toml:"mountopt,omitempty"`
	MountProgram      string `toml:"mount_program,omitempty"`
	FSName            string `toml:"fsname,omitempty"`
	MinSpace          string `toml:"min_space,omitempty"`
	Size              string `toml:"size,omitempty"`
	Inodes            string `toml:"inodes,omitempty"`
	SkipMountHome     string `toml:"skip_mount_home,omitempty"`
	UseComposefs      string `toml:"use_composefs,omitempty"`
	ForceMask         string `toml:"force_mask,omitempty"`
}

func changesStorage(settings manifests.RuntimeSettings) bool {
	stores := len(settings.AdditionalLayerStores) + len(settings.AdditionalImageStores)
	return stores > 0 || sizeOf(settings.OverlaySize).Value != 0
}

func storageFile(
	settings manifests.RuntimeSettings, rules release.Rules, originals func(path string) ([]byte, error),
) (types.File, error) {
	conf, err := tomlfile.Read[storageConf](storagePath, originals)
	if err != nil {
		return types.File{}, err
	}
	options := &conf.Storage.Options
	if size := sizeOf(settings.OverlaySize); size.Reported != 0 {
		options.Size = size.Text
	}
	if stores := settings.AdditionalLayerStores; len(stores) > 0 {
		options.LayerStores = pathsOf(stores, layerStoreSuffix(rules))
	}
	if stores := settings.AdditionalImageStores; len(stores) > 0 {
		options.ImageStores = pathsOf(stores, "")
	}
	return tomlfile.New(storagePath, conf), nil
}

func layerStoreSuffix(rules release.Rules) string {
	if rules.MarksLayerStoresByReference() {
		return ":ref"
	}
	return ""
}
