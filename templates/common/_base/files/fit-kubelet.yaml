path: /usr/local/bin/bootstrap-render-fit-kubelet
mode: 0755
contents:
  inline: |
    #!/bin/bash
    # Usage: bootstrap-render-fit-kubelet CONFIG DIR
    # Writes the kubelet's config to DIR, fitted to what only the node knows: its size, and its kubelet's feature gates.
    set -euo pipefail
    config=$1 dir=$2

    # Each pair is the MiB at which a band of memory starts, and the percentage of it that is reserved.
    memory_to_reserve() {
      local left=$(($(getconf _PHYS_PAGES) * $(getconf PAGESIZE) / 1048576)) hundredths=0 band start
      for band in 131072:2 16384:6 8192:10 4096:20 0:25; do
        start=${band%:*}
        if ((left > start)); then
          hundredths=$((hundredths + (left - start) * ${band#*:}))
          left=$start
        fi
      done
      echo "$((hundredths / 100))Mi"
    }

    cpu_to_reserve() {
      local millicores=$((60 + 12 * ($(getconf _NPROCESSORS_ONLN) - 1)))
      echo "$((millicores > 500 ? millicores : 500))m"
    }

    reserves() {
      if [ "${NODE_SIZING_ENABLED:-}" = true ]; then
        SYSTEM_RESERVED_MEMORY=$(memory_to_reserve)
        SYSTEM_RESERVED_CPU=$(cpu_to_reserve)
      fi
      echo "systemReserved:"
      echo "  cpu: '$SYSTEM_RESERVED_CPU'"
      echo "  memory: '$SYSTEM_RESERVED_MEMORY'"
      echo "  ephemeral-storage: '$SYSTEM_RESERVED_ES'"
    }

    # A kubelet panics as it loads a file with a gate that it lacks, so the gates move to a drop-in, less those.
    # The config is YAML or indented JSON, with a gate on each line.
    gates=()
    copy_without_gates() {
      local line in_gates=false start='^ *"?featureGates"?:' entry='^ +"?([^": ]+)"?: (true|false),?$'
      while IFS= read -r line || [ -n "$line" ]; do
        if $in_gates && [[ $line =~ $entry ]]; then
          gates+=("${BASH_REMATCH[1]}=${BASH_REMATCH[2]}")
          continue
        fi
        in_gates=false
        [[ ! $line =~ $start ]] || in_gates=true
        printf '%s\n' "$line"
      done
    }

    known_gates() {
      local gate help unknown=()
      ((${#gates[@]})) || return 0
      help=$(kubelet --help)
      for gate in "${gates[@]}"; do
        if [[ $help == *[[:space:]]"${gate%=*}=true|false"* ]]; then
          echo "  ${gate%=*}: ${gate#*=},"
        else
          unknown+=("$gate")
        fi
      done
      ((${#unknown[@]})) || return 0
      echo "The kubelet starts without these feature gates, since kubelet --help does not list them: ${unknown[*]}" >&2
    }

    mkdir -p "$dir/kubelet.conf.d"
    copy_without_gates <"$config" >"$dir/kubelet.conf"
    {
      echo "apiVersion: kubelet.config.k8s.io/v1beta1"
      echo "kind: KubeletConfiguration"
      reserves
      echo "featureGates: {"
      known_gates
      echo "  }"
    } >"$dir/kubelet.conf.d/10-node.conf"
