package archive

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing/fstest"
)

const maxHeldFiles = 100_000

// Load reads into memory the files and links that keep accepts. A link reads as its
// target; one whose target was not kept is there, but is no regular file.
// The file system is nil if there is an error.
func (s *Stream) Load(keep func(Entry) bool) (fs.FS, error) {
	files := fstest.MapFS{}
	links := map[string]string{}
	var held int64
	err := s.Walk(func(entry Entry) error {
		if entry.Mode.IsDir() || !keep(entry) {
			return nil
		}
		held += entry.Size
		if held > maxHeld || len(files)+len(links) >= maxHeldFiles {
			return errTooMuch()
		}
		if entry.Link != "" {
			links[entry.Name] = entry.Link
			return nil
		}
		data := make([]byte, entry.Size)
		files[entry.Name] = &fstest.MapFile{Data: data, Mode: entry.Mode.Perm()}
		if _, err := io.ReadFull(entry, data); err != nil {
			return damaged(err)
		}
		_, err := io.Copy(io.Discard, entry) // a zip archive checks an entry at its end
		return err
	})
	if err != nil {
		return nil, err
	}
	err = resolve(files, links)
	if err != nil {
		return nil, err
	}
	return files, nil
}

func errTooMuch() error {
	return fmt.Errorf("the archive is %w of %d MiB or %d files", ErrLimit, maxHeld>>20, maxHeldFiles)
}

// resolve puts each link's target in its place. Each round follows one more link of a chain.
func resolve(files fstest.MapFS, links map[string]string) error {
	const longestChain = 8
	for round := 0; round < longestChain && len(links) > 0; round++ {
		names := slices.Sorted(maps.Keys(files))
		for _, link := range slices.Sorted(maps.Keys(links)) {
			for _, name := range within(names, links[link]) {
				files[link+strings.TrimPrefix(name, links[link])] = files[name]
			}
			if len(within(names, links[link])) > 0 {
				delete(links, link)
			}
			if len(files) > maxHeldFiles {
				return errTooMuch()
			}
		}
	}
	for link := range links {
		files[link] = &fstest.MapFile{Mode: fs.ModeIrregular}
	}
	return nil
}

// within returns, of sorted names, the target itself or else those below it.
func within(names []string, target string) []string {
	if i, found := slices.BinarySearch(names, target); found {
		return names[i : i+1]
	}
	first, _ := slices.BinarySearch(names, target+"/")
	end, _ := slices.BinarySearch(names, target+string('/'+1))
	return names[first:end]
}
