package outdir

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"maps"
	"path"
	"slices"

	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
)

// ledger maps each of our files to the checksums that it may have: two while a
// run is replacing it. A file with any other content has become somebody else's.
type ledger map[string][]string

type storedLedger struct {
	Format int    `json:"format"`
	Files  ledger `json:"files"`
}

func checksum(data []byte) string { return fmt.Sprintf("%d:%08x", len(data), crc32.ChecksumIEEE(data)) }

func ledgerOf(files []layout.File) ledger {
	l := ledger{}
	for _, f := range files {
		l[f.Path] = []string{checksum(f.Data)}
	}
	return l
}

func (l ledger) with(other ledger) ledger {
	joined := maps.Clone(l)
	for name, sums := range other {
		joined[name] = slices.Compact(slices.Concat(joined[name], sums))
	}
	return joined
}

func (l ledger) without(other ledger) ledger {
	rest := maps.Clone(l)
	maps.DeleteFunc(rest, func(name string, _ []string) bool { return other[name] != nil })
	return rest
}

// readLedger takes a ledger that cannot be read for an empty one, which removes nothing.
func (w *writer) readLedger() (ledger, error) {
	var stored storedLedger
	if data, ok := w.readRegular(w.ledgerPath); !ok || json.Unmarshal(data, &stored) != nil {
		return nil, nil
	}
	if stored.Format > layout.Format {
		return nil, fmt.Errorf("%s is of format %d, from a later bootstrap-render", w.ledgerPath, stored.Format)
	}
	return stored.Files, nil
}

func (w *writer) readRegular(name string) ([]byte, bool) {
	if info, err := w.root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return nil, false
	}
	data, err := w.root.ReadFile(name)
	return data, err == nil
}

func (l ledger) file(name string) layout.File {
	data, _ := json.Marshal(storedLedger{layout.Format, l}) // strings always encode
	return layout.File{Path: name, Data: data, Secret: true}
}

// removeStale removes pools first. If an edited one stays, so does every rendered MachineConfig.
func (w *writer) removeStale(stale ledger) error {
	keepConfigs := false
	names := slices.Sorted(maps.Keys(stale))
	slices.SortStableFunc(names, poolsLast)
	for _, name := range slices.Backward(names) {
		folder := path.Base(path.Dir(name))
		data, present := w.readRegular(name)
		if !present || (keepConfigs && folder == layout.Configs) {
			continue
		}
		if !slices.Contains(stale[name], checksum(data)) {
			keepConfigs = keepConfigs || folder == layout.Pools
			continue
		}
		w.step()
		if err := w.root.Remove(name); err != nil {
			return err
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if info, err := w.root.Lstat(dir); err != nil || !info.IsDir() || w.root.Remove(dir) != nil {
				break // it is not empty
			}
		}
	}
	return nil
}
