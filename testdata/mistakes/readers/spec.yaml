- {name: quoted space after another, want: kernel-argument, says: 'b="c d"', spec: {kernelArguments: ['a b="c d"']}}
- {name: quoted whole, want: kernel-argument, says: '"a b"', spec: {kernelArguments: ['"a b"']}}
- {name: open quote, want: kernel-argument, says: quote open, spec: {kernelArguments: ['a="b']}}
- {name: secret, want: kernel-argument, says: rd.iscsi.password, spec: {kernelArguments: ['rd.iscsi.password="a hunter2"']}}
- {name: single quotes, want: odd-content, says: "a='b", spec: {kernelArguments: ["a='b c'"]}}
- {name: quotes with no space, spec: {kernelArguments: ['cgroup_no_v1="all"', ' a=b  c="d,e" ']}}

- {name: sysstat too early, version: "4.17", want: invalid-value, says: "4.17", spec: {extensions: [sysstat]}}
- {name: sysstat, version: "4.18", spec: {extensions: [sysstat, wasm]}}
- {name: two-node-ha too early, version: "4.18", want: unknown-extension, says: two-node-ha, spec: {extensions: [two-node-ha]}}
- {name: two-node-ha, version: "4.19", spec: {extensions: [two-node-ha]}}
- {name: wasm too late, version: "5.0", want: unknown-extension, says: wasm, spec: {extensions: [wasm]}}
- {name: refused beside a config, want: invalid-value, says: usbguard, spec: {extensions: [usb-guard], config: {ignition: {version: 3.2.0}}}}
- name: left to the node in an early build
  version: 4.16.0
  want: unknown-extension
  says: usbguard
  spec: {extensions: [usb-guard], config: {ignition: {version: 3.2.0}}}
- {name: kernel type, version: "4.16", want: invalid-value, says: realtime, spec: {kernelType: real-time}}
- {name: headers of another kernel, want: invalid-value, says: 64k-pages, spec: {kernelType: 64k-pages, extensions: [kernel-devel]}}
