package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/report/suggest"
	"github.com/bootstrap-render/bootstrap-render/internal/secrets"
	"github.com/bootstrap-render/bootstrap-render/pkg/finding"
)

// The types of TOML value.
const (
	tomlString  = "a string"
	tomlInteger = "an integer"
	tomlBoolean = "true or false"
	tomlArray   = "an array"
)

// crioKeys are the options of crio.conf(5) that people set, by table and type.
var crioKeys = [...]struct{ table, kind, keys string }{
	{"crio", tomlString, "root runroot imagestore storage_driver log_dir version_file clean_shutdown_file"},
	{"crio", tomlBoolean, "internal_wipe internal_repair"},
	{"crio", tomlArray, "storage_option"},
	{"crio.api", tomlString, "listen stream_address stream_port stream_idle_timeout"},
	{"crio.api", tomlInteger, "grpc_max_send_msg_size grpc_max_recv_msg_size"},
	{"crio.runtime", tomlString, "default_runtime conmon conmon_cgroup seccomp_profile apparmor_profile " +
		"cgroup_manager default_mounts_file log_level log_filter infra_ctr_cpuset shared_cpuset timezone " +
		"separate_pull_cgroup irqbalance_config_file irqbalance_config_restore_file decryption_keys_path"},
	{"crio.runtime", tomlInteger, "pids_limit log_size_max ctr_stop_timeout minimum_mappable_uid minimum_mappable_gid"},
	{"crio.runtime", tomlBoolean, "no_pivot selinux log_to_journald drop_infra_ctr read_only enable_pod_events " +
		"add_inheritable_capabilities device_ownership_from_security_context hostnetwork_disable_selinux"},
	{"crio.runtime", tomlArray, "conmon_env hooks_dir default_capabilities default_env default_sysctls " +
		"default_ulimits allowed_devices additional_devices cdi_spec_dirs absent_mount_sources_to_reject"},
	{"crio.image", tomlString, "default_transport global_auth_file pause_image pause_image_auth_file " +
		"pause_command signature_policy signature_policy_dir image_volumes big_files_temporary_dir"},
	{"crio.image", tomlArray, "pinned_images insecure_registries"},
	{"crio.network", tomlString, "cni_default_network network_dir"},
	{"crio.network", tomlArray, "plugin_dirs"},
	{"crio.metrics", tomlBoolean, "enable_metrics"},
	{"crio.metrics", tomlInteger, "metrics_port"},
	{"crio.metrics", tomlArray, "metrics_collectors"},
	{"crio.tracing", tomlBoolean, "enable_tracing"},
}

func (n *node) checkCRIOConf(f *file) {
	if root, ok := loadTOML[tomlTable](n, f, "CRI-O"); ok {
		n.checkCRIOTable(f, "", root)
	}
}

func (n *node) checkCRIOTable(f *file, name string, table tomlTable) {
	// A runtime handler and a workload have keys of their own, some with the names of others.
	if name == "crio.runtime.runtimes" || name == "crio.runtime.workloads" {
		return
	}
	for key, value := range table {
		key = strings.ToLower(key) // the library matches keys in any case
		if inner, isTable := value.(tomlTable); isTable {
			n.checkCRIOTable(f, doc.Join(name, key), inner)
		} else {
			n.checkCRIOOption(f, name, key, value)
		}
	}
}

func (n *node) checkCRIOOption(f *file, table, key string, value any) {
	for _, known := range crioKeys {
		if !strings.Contains(" "+known.keys+" ", " "+key+" ") {
			continue
		}
		switch kind := tomlKind(value); {
		case table != known.table:
			message := fmt.Sprintf("CRI-O ignores %s, which it reads only in [%s]", doc.Join(table, key), known.table)
			n.reportContent(finding.CodeOddContent, f, message, "put it below a line ["+known.table+"]")
		case kind != known.kind:
			reason := fmt.Sprintf("%s is %s", shownOption(f, key, value), kind)
			n.refuseFile(f, "CRI-O", reason, "write "+known.kind)
		case key == "log_level":
			n.checkCRIOLogLevel(f, fmt.Sprint(value))
		}
		return
	}
}

func (n *node) checkCRIOLogLevel(f *file, level string) {
	levels := []string{"fatal", "panic", "error", "warn", "warning", "info", "debug", "trace"}
	if !slices.Contains(levels, strings.ToLower(level)) {
		n.refuseFile(f, "CRI-O", fmt.Sprintf("there is no log_level %.40q", level), suggest.Remedy(level, levels))
	}
}

func tomlKind(value any) string {
	switch value.(type) {
	case string:
		return tomlString
	case int64:
		return tomlInteger
	case bool:
		return tomlBoolean
	case []any, []tomlTable:
		return tomlArray
	}
	return "a fraction or a date"
}

// shownOption returns an option for a message, with its value unless that may be secret.
func shownOption(f *file, key string, value any) string {
	text, isText := value.(string)
	switch {
	case f.isPrivate() || strings.HasSuffix(key, "_env") || tomlKind(value) == tomlArray:
		return key
	case isText:
		return fmt.Sprintf("%s = %.80q", key, secrets.Mask(text))
	}
	return fmt.Sprintf("%s = %v", key, value)
}
