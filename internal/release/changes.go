package release

// changes is the table of upstream's commits that moved a rule of rules.go.
var changes = []change{
	// Ignition and merging.
	{"WritesIgnition35", starts, "main", "2025-03-27T13:46:33Z", "3fa7adf80"},
	{"DropsSpecialModeBits", ends, "main", "2026-07-29T18:58:05Z", "dcc57bd27"},
	{"ResetsCompression", starts, "main", "2025-05-06T20:19:28Z", "65a07f39b"},
	{"TemplatesCarryOSImage", ends, "main", "2025-12-16T06:39:24Z", "2c3a1ebd0"},
	{"TemplatesCarryOSImage", ends, "4.21", "2026-02-10T13:52:29Z", "b59e48e72"},
	{"HasPreBuiltImages", starts, "main", "2025-11-21T15:04:26Z", "5de3906ec"},

	// The ControllerConfig and the templates.
	{"HasAWSCredentialProvider", starts, "main", "2024-01-19T03:52:34Z", "6745e60ec"},
	{"HasGCPCredentialProvider", starts, "main", "2024-03-05T16:36:41Z", "032d03d07"},
	{"HasAzureCredentialProvider", starts, "main", "2024-03-06T20:15:39Z", "53bbe7084"},
	{"HasCloudConfigFlag", ends, "main", "2024-03-12T16:07:02Z", "562ef07a9"},
	{"PrintsRegistrySecret", ends, "main", "2024-05-17T16:42:03Z", "8c9f1af45"},
	{"PrintsRegistrySecret", ends, "4.16", "2024-05-28T19:30:58Z", "c2bd74b90"},
	{"HasAlibabaOverlay", ends, "main", "2024-07-25T00:58:37Z", "1ab8e9906"},
	{"TemplatesSeeTLSProfile", starts, "main", "2024-07-25T19:58:52Z", "e7692c8fa"},
	{"HostsDNSOnGCP", starts, "main", "2024-02-01T17:28:03Z", "030bcf710"},
	{"HostsDNSOnAWS", starts, "main", "2024-11-22T05:30:28Z", "9a8ee327e"},
	{"HostsDNSOnAzure", starts, "main", "2025-09-11T00:55:21Z", "cd9b709c1"},
	{"HasCloudDNSOverlay", starts, "main", "2025-04-22T05:19:18Z", "01141a259"},
	{"HasDNSRecordsType", starts, "main", "2025-11-25T05:20:41Z", "db39958fe"},
	{"HasArbiter", starts, "main", "2025-01-21T06:15:46Z", "0082265a1"},
	{"HasTwoNodeOverlay", starts, "main", "2025-04-17T17:19:28Z", "198d79222"},
	{"ReadsServerCA", starts, "main", "2024-11-19T12:31:49Z", "b21249049"},
	{"ReadsServerCA", ends, "main", "2024-11-21T19:06:12Z", "9856ad111"},
	{"ReadsServerCA", starts, "main", "2025-01-24T20:20:00Z", "38fb1b8bd"},
	{"HasRegistryImage", starts, "main", "2025-12-02T23:17:43Z", "8e6beb0a3"},
	{"RefusesEmptyCloudConfig", starts, "main", "2026-01-05T20:42:11Z", "36dcbbc1a"},
	{"AllowsAbsentCAFiles", starts, "main", "2026-01-05T20:42:11Z", "36dcbbc1a"},

	// TLS profiles.
	{"KnowsTLS13Ciphers", starts, "main", "2024-10-25T23:36:59Z", "d656f31b6"},
	{"KnowsECDHE3DES", starts, "main", "2026-03-13T16:12:50Z", "5f0d9d7cb"},

	// The kubelet.
	{"WritesKubeletYAML", starts, "main", "2024-06-20T06:00:25Z", "545d9a276"},
	{"OmitsDefaultGatesConfig", ends, "main", "2024-03-28T18:45:35Z", "7f0beb820"},
	{"OmitsDefaultGatesConfig", starts, "main", "2024-03-29T17:08:20Z", "1d5df20e0"},
	{"OmitsDefaultGatesConfig", ends, "main", "2024-04-13T03:37:09Z", "509a97df2"},
	{"KubeletConfigsResetTLS", ends, "main", "2024-08-09T04:59:39Z", "edfd40867"},
	{"EnablesPSI", ends, "main", "2024-07-24T01:09:47Z", "112e225c2"},
	{"EnablesPSI", ends, "4.16", "2024-08-05T15:19:05Z", "08b8f5d68"},
	{"DisablesPSI", starts, "main", "2024-07-24T01:09:47Z", "112e225c2"},
	{"DisablesPSI", starts, "4.16", "2024-08-05T15:19:05Z", "08b8f5d68"},
	{"DisablesPSI", ends, "main", "2025-10-21T14:46:47Z", "af8b81dcc"},
	{"AllowsCgroupV1", ends, "main", "2025-04-02T17:49:39Z", "4aaa870bb"},
	{"HasKubelet129Fields", starts, "main", "2024-01-22T18:45:37Z", "1cb3198d0"},
	{"HasKubelet130Fields", starts, "main", "2024-07-01T11:42:20Z", "d37b0a60c"},
	{"HasKubelet131Fields", starts, "main", "2024-10-25T23:36:59Z", "d656f31b6"},
	{"HasKubelet132Fields", starts, "main", "2025-03-04T04:11:32Z", "19ba3dda6"},
	{"HasKubelet133Fields", starts, "main", "2025-07-30T21:15:10Z", "3a09b61ed"},
	{"HasKubelet136Fields", starts, "main", "2026-07-29T18:58:05Z", "dcc57bd27"},
	{"CoercesKubeletScalars", starts, "main", "2025-07-30T21:15:10Z", "3a09b61ed"},
	{"ReservesSwapSettings", starts, "main", "2025-10-08T03:37:01Z", "c6faace50"},
	{"AllowsKubeletLogLevelZero", starts, "main", "2026-03-14T06:58:25Z", "058400ffd"},
	{"ReconcilesReservedCgroup", starts, "main", "2026-03-17T21:02:23Z", "7833504b7"},
	{"ChecksStaticPodPathByPool", starts, "main", "2026-07-09T08:33:13Z", "b53e441c7"},
	{"PinsAutoSizing", starts, "4.20", "2025-11-20T04:09:32Z", "0a8e1230d"},
	{"PinsAutoSizingInEveryPool", starts, "4.20", "2025-11-20T04:09:32Z", "0a8e1230d"},
	{"PinsAutoSizingInEveryPool", ends, "4.20", "2026-06-02T20:42:43Z", "a271df11d"},

	// Extensions.
	{"HasWasmExtension", ends, "main", "2026-01-30T01:08:20Z", "33ed444c3"},
}
