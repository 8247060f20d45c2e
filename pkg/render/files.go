package render

import (
	"encoding/json"
	"errors"
	"path"
	"slices"
	"sync"

	"github.com/bootstrap-render/bootstrap-render/internal/format/doc"
	"github.com/bootstrap-render/bootstrap-render/internal/format/layout"
	"github.com/bootstrap-render/bootstrap-render/internal/names"
	"github.com/bootstrap-render/bootstrap-render/internal/parallel"
)

// pending is an object that is not encoded yet.
type pending struct {
	path   string
	encode func() *doc.Node
	secret bool
}

// later holds a copy, and not the result: a caller that is done with that gets its memory back file by file.
func later[T any](path string, object T, secret bool) pending {
	return pending{path, func() *doc.Node { return doc.Encode(object) }, secret}
}

// ServerFiles returns what the machine-config server reads from its base folder,
// which is what upstream's second bootstrap step writes. It fails only on text
// with a control character that YAML cannot carry.
func (r *Result) ServerFiles() ([]File, error) { return encodeAll(r.serverObjects("")) }

func (r *Result) serverObjects(dir string) []pending {
	var objects []pending
	for _, pool := range r.Pools {
		objects = append(objects,
			later(path.Join(dir, layout.Configs, pool.Config.Name+".yaml"), pool.Config, layout.Secret),
			later(path.Join(dir, layout.Pools, pool.Name+".yaml"), pool.Object, layout.Public))
	}
	if r.ControllerConfig != nil {
		name := path.Join(dir, "controller-config", names.ControllerConfig+".yaml")
		objects = append(objects, later(name, r.ControllerConfig, layout.Secret))
	}
	if r.APIServer != nil {
		server := *r.APIServer
		server.APIVersion, server.Kind = "config.openshift.io/v1", "APIServer"
		objects = append(objects, later(path.Join(dir, "api-server", "api-server.yaml"), server, layout.Public))
	}
	return objects
}

// Files returns a whole output folder: BootstrapFiles, ServerFiles under mcs/,
// fragments/, static-pods/, and the origins for package inspect. It fails as ServerFiles does.
func (r *Result) Files() ([]File, error) {
	bootstrapFiles, pods, served := r.BootstrapFiles, r.podFiles(), r.serverObjects(layout.Server)
	var fragments []pending
	for _, mc := range r.Fragments {
		fragments = append(fragments, later(path.Join(layout.Fragments, mc.Name+".yaml"), mc, layout.Secret))
	}
	var (
		origins   []byte
		recordErr error
		recording sync.WaitGroup
	)
	recorded := r.record()
	recording.Go(func() { origins, recordErr = json.Marshal(recorded) })
	count := len(fragments)
	encoded, err := encodeAll(append(fragments, served...))
	recording.Wait()
	record := []File{{layout.Origins, origins, layout.Secret}} // it has the kernel arguments
	return slices.Concat(bootstrapFiles, encoded[count:], encoded[:count], pods, record), errors.Join(err, recordErr)
}

func (r *Result) podFiles() []File {
	var files []File
	for _, pool := range r.Pools {
		for _, pod := range pool.StaticPods {
			files = append(files, File{path.Join("static-pods", pool.Name, pod.Path), pod.Data, pod.Secret})
		}
	}
	return files
}

func (r *Result) record() layout.Record[Origin] {
	record := layout.Record[Origin]{
		Format: layout.Format, Version: r.Version, Created: r.Created,
		Tags: r.Tags, Gates: r.Gates, HasNodes: r.HasNodes,
		Origins: map[string][]Origin{}, Pools: map[string]layout.PoolRecord{},
	}
	if r.MachineConfiguration != nil {
		record.MachineConfiguration = doc.Encode(r.MachineConfiguration).JSON()
	}
	for _, pool := range r.Pools {
		recorded := layout.PoolRecord{Layered: pool.Layered, Refusals: pool.Refusals}
		for _, node := range pool.Nodes {
			recorded.Nodes = append(recorded.Nodes, node.Name)
		}
		record.Origins[pool.Config.Name] = pool.Origins
		record.Pools[pool.Config.Name] = recorded
	}
	return record
}

// encodeAll lets go of each object once it is encoded.
func encodeAll(objects []pending) ([]File, error) {
	files, errs := make([]File, len(objects)), make([]error, len(objects))
	parallel.Each(len(objects), func(i int) {
		var one layout.Files
		one.Add(objects[i].path, objects[i].encode(), objects[i].secret)
		files[i], errs[i] = File(one.List[0]), one.Err
		objects[i] = pending{}
	})
	return files, errors.Join(errs...)
}

func export(list []layout.File) []File {
	files := make([]File, len(list))
	for i, f := range list {
		files[i] = File(f)
	}
	return files
}
