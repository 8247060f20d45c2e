- id: bootstrap-render-check
  name: check MachineConfigs
  description: Find mistakes in MachineConfigs, pools, and kubelet and runtime configs.
  language: golang
  entry: bootstrap-render check
  # The whole tree is checked at once: a pool and its configs are in different files.
  args: [.]
  pass_filenames: false
  files: (?i)\.(ya?ml|json|bu)$
