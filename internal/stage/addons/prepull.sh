#!/bin/bash
# Usage: bootstrap-render-prepull LIST
# Pulls the images in LIST, one a line, side by side. podman shares CRI-O's
# storage, and takes mirrors from registries.conf and the proxy from the environment.
set -u

authfile=${PREPULL_AUTHFILE:-/var/lib/kubelet/config.json}
attempts=${PREPULL_ATTEMPTS:-6}
first_delay=${PREPULL_DELAY:-2}
at_once=${PREPULL_JOBS:-4}

options=(--quiet)
if [ -e "$authfile" ]; then
  options+=(--authfile "$authfile")
fi

# Waiting does not change these answers, and the kubelet waits for this script.
final='manifest unknown|name unknown|rejected by policy'

pull() {
  local image=$1 delay=$first_delay attempt said
  if podman image exists -- "$image"; then
    echo "present: $image"
    return 0
  fi
  for ((attempt = 1; ; attempt++)); do
    if said=$(podman pull "${options[@]}" -- "$image" 2>&1 >/dev/null); then
      echo "pulled: $image"
      return 0
    fi
    echo "$said" >&2
    if [[ $said =~ $final ]]; then
      echo "not tried again (${BASH_REMATCH[0]}): $image" >&2
      return 1
    fi
    if ((attempt >= attempts)); then
      echo "gave up after $attempt attempts: $image" >&2
      return 1
    fi
    echo "attempt $attempt failed, next in $delay s: $image" >&2
    sleep "$delay"
    delay=$((delay * 2))
  done
}

mapfile -t images <"$1" || exit 1
pulls=()
for image in "${images[@]}"; do
  while (($(jobs -rp | wc -l) >= at_once)); do
    sleep 0.2
  done
  pull "$image" &
  pulls+=($!)
done

status=0
for pid in "${pulls[@]}"; do
  wait "$pid" || status=1
done
if ((status)); then
  echo "Some images were not pulled. Boot goes on, and the kubelet pulls an image when a pod needs it." \
    "Mend the errors above, then restart this unit: that disturbs no pod." >&2
fi
exit "$status"
