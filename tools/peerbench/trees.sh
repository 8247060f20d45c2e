#!/bin/bash
# Usage: trees.sh BOOTSTRAP_RENDER BUTANE
# Times check beside Butane and diff beside git diff, and weighs a render of large MachineConfigs.
# It needs hyperfine and GNU time. docs/benchmarks.md has the figures.
set -euo pipefail
ours=$(realpath "$1") butane=$(realpath "$2") example=$(realpath "$(dirname "$0")/../../examples/install")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# config NAME FILE writes a Butane config that puts the file on workers.
config() {
  printf 'variant: openshift\nversion: 4.20.0\nmetadata:\n  name: 50-%s\n' "$1"
  printf '  labels: {machineconfiguration.openshift.io/role: worker}\n'
  printf 'storage:\n  files:\n  - path: /etc/%s\n    mode: 0644\n    contents:\n      inline: |\n' "$1"
  sed 's/^/        /' "$2"
}

# Each side has 1,000 files of 100 lines, and every tenth file differs in one line.
for side in a b; do
  mkdir -p $side/{files,butane,yaml}
  for n in $(seq 1000); do
    seq -f "setting %g of file $n" 100 >$side/files/f$n
    if [ $side = b ] && ((n % 10 == 0)); then sed -i '50s/$/, changed/' $side/files/f$n; fi
    config f$n $side/files/f$n >$side/butane/f$n.bu
    "$butane" $side/butane/f$n.bu >$side/yaml/f$n.yaml
  done
done
hyperfine --warmup 1 --runs 5 --ignore-failure \
  --command-name 'check, .bu' "'$ours' check a/butane" \
  --command-name 'check, .yaml' "'$ours' check a/yaml" \
  --command-name 'butane --check' "find a/butane -type f -exec '$butane' --check {} ';'" \
  --command-name 'diff' "'$ours' diff a/yaml b/yaml" \
  --command-name 'git diff' 'git diff --no-index a/files b/files'

cp -r "$example/assets" assets
for n in $(seq 100); do
  sed "s/f1\$/f$n/; s|source: .*|source: data:;base64,|; s/compression: gzip/compression: ''/" a/yaml/f1.yaml |
    while IFS= read -r line; do
      printf '%s' "$line"
      if [[ $line == *base64, ]]; then head -c 375000 /dev/urandom | base64 -w0; fi
      echo
    done >assets/openshift/f$n.yaml
done
/usr/bin/time --format='a render of 50 MB of MachineConfigs: %e s, %M KiB' \
  "$ours" render --release-manifests "$example/release-manifests" --assets assets --dest-dir out 2>&1 | tail -n 1
