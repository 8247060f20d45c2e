name: Preview MachineConfigs
description: Say whether a pull request's MachineConfigs are sound, what changes on which nodes, and whether they reboot.
inputs:
  path:
    description: The folder of the repository that is applied to the cluster.
    default: .
  cluster:
    description: The path of a dump of the cluster. Without one, the report has no names and no nodes.
  payload-version:
    description: Without a cluster, the release to assume.
  comment:
    description: Whether to post the report on the pull request. It needs the permission pull-requests write.
    default: "true"
  token:
    description: The token that posts the comment.
    default: ${{ github.token }}
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v5
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false
    - shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/bin/" ./cmd/bootstrap-render
    - shell: bash
      # Inputs reach the script as variables, so that none is read as shell.
      env:
        BASE: ${{ github.event.pull_request.base.sha }}
        NUMBER: ${{ github.event.pull_request.number }}
        TREE: ${{ inputs.path }}
        CLUSTER: ${{ inputs.cluster }}
        VERSION: ${{ inputs.payload-version }}
        COMMENT: ${{ inputs.comment }}
        GH_TOKEN: ${{ inputs.token }}
      run: PATH=$RUNNER_TEMP/bin:$PATH bash "$GITHUB_ACTION_PATH/tools/action/preview.sh"
