package bootnode

import "strings"

// vrrpSetting is a keyword of keepalived.conf(5), and why it has its value.
// The values in braces are runtimecfg's, which gives the masters theirs from the same facts.
type vrrpSetting struct {
	why, keyword string
	// A keyword has a value, or a block of lines.
	value string
	block []string
	// only is a condition of runtimecfg's, if the setting has one.
	only string
}

func vrrpSettings() []vrrpSetting {
	const isIPv4 = "le .Cluster.VIPNetmask 32"
	return []vrrpSetting{
		{
			why:     "The address to hold. The masters give it this label too, which only IPv4 can have.",
			keyword: "virtual_ipaddress",
			block: []string{
				`{{printf "%s/%d" .Cluster.APIVIP .Cluster.VIPNetmask}}` +
					"{{if " + isIPv4 + "}} label vip{{end}}",
			},
		},
		{
			why:     "The link that this node shares with the masters.",
			keyword: "interface", value: "{{.VRRPInterface}}",
		},
		{
			why:     "Above the 40 of a master whose API is not up yet.",
			keyword: "priority", value: "70",
		},
		{
			why:     "A master drops an advert whose router ID is not its own,",
			keyword: "virtual_router_id", value: "{{.Cluster.APIVirtualRouterID}}",
		},
		{
			why:     "or whose interval is not,",
			keyword: "advert_int", value: "1",
		},
		{
			why:     "or whose password is not. VRRP carries eight characters of it, and none over IPv6.",
			keyword: "authentication",
			block:   []string{"auth_type PASS", `auth_pass {{print .Cluster.Name "_api_vip" | printf "%.8s"}}`},
			only:    isIPv4,
		},
		{
			why:     "Without multicast, each master is sent its own advert,",
			keyword: "unicast_peer", block: []string{"{{- range .LBConfig.Backends}}", "{{.Address}}", "{{- end}}"},
			only: ".EnableUnicast",
		},
		{
			why:     "from the address that it expects.",
			keyword: "unicast_src_ip", value: "{{.NonVirtualIP}}",
			only: ".EnableUnicast",
		},
	}
}

func (s vrrpSetting) String() string {
	text := "  # " + s.why + "\n  " + s.keyword + " " + s.value
	if s.block != nil {
		text += "{\n    " + strings.Join(s.block, "\n    ") + "\n  }"
	}
	if s.only != "" {
		return "{{- if " + s.only + "}}\n" + text + "\n{{- end}}"
	}
	return text
}

// keepalivedConf returns the template that runtimecfg fills in, with one virtual router for each IP family.
// A router starts as a backup, which is keepalived's default.
func keepalivedConf() string {
	lines := []string{
		"# The bootstrap node holds each API address until the masters can.",
		"{{- range $family, $_ := .Configs}}",
		"vrrp_instance bootstrap_api_{{$family}} {",
	}
	for _, setting := range vrrpSettings() {
		lines = append(lines, setting.String())
	}
	return strings.Join(append(lines, "}", "{{- end}}", ""), "\n")
}
