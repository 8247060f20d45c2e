name: Preview MachineConfigs
description: Say whether a pull request's MachineConfigs are sound, what changes on which nodes, and whether they reboot.
inputs:
  path:
    description: The folder of the repository that is applied to the cluster. A kustomization there is built.
    default: .
  each:
    description: A glob of folders below the path, such as clusters/*. Each is previewed as one cluster.
  build:
    description: A shell command that prints a folder's manifests, such as helm template . It runs on both sides.
  exclude:
    description: Globs of paths to pass over, one a line.
  files-dir:
    description: The folder from which Butane files take their local files.
  cluster:
    description: The path of a dump of the cluster. Without one, the report has no names and no nodes.
  clusters:
    description: With each, the folder in which NAME* is the dump of the cluster NAME.
  release:
    description: The release image that gives the templates, or that the cluster is updated to; or the word cluster.
  payload-version:
    description: Without a cluster, the release to assume.
  strict:
    description: Whether a new warning, or the verdict Unknown, fails the job too.
    default: "false"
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
        go-version: "1.26"
        cache: false
    - shell: bash
      run: go build -C "$GITHUB_ACTION_PATH" -buildvcs=false -o "$RUNNER_TEMP/bin/" ./cmd/bootstrap-render
    - shell: bash
      # Inputs reach the script as variables, so that none is read as shell.
      env:
        BASE_SHA: ${{ github.event.pull_request.base.sha }}
        HEAD_SHA: ${{ github.event.pull_request.head.sha }}
        NUMBER: ${{ github.event.pull_request.number }}
        TREE: ${{ inputs.path }}
        EACH: ${{ inputs.each }}
        BUILD: ${{ inputs.build }}
        EXCLUDE: ${{ inputs.exclude }}
        FILES_DIR: ${{ inputs.files-dir }}
        CLUSTER: ${{ inputs.cluster }}
        CLUSTERS: ${{ inputs.clusters }}
        RELEASE: ${{ inputs.release }}
        STRICT: ${{ inputs.strict }}
        VERSION: ${{ inputs.payload-version }}
        COMMENT: ${{ inputs.comment }}
        GH_TOKEN: ${{ inputs.token }}
      run: PATH=$RUNNER_TEMP/bin:$PATH bash "$GITHUB_ACTION_PATH/tools/action/preview.sh"
