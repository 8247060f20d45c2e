package read

import (
	"fmt"
	"io/fs"
	"testing"
)

func FuzzACPIOArchiveGivesOnlyItsOwnBytesUnderValidNames(f *testing.F) {
	entry := func(name, content string) string {
		return fmt.Sprintf("070701%048X%08X%032X%08X%08X%s%s", 0, len(content), 0, len(name), 0, name, content)
	}
	f.Add([]byte(entry("/etc/assisted/a\x00\x00\x00", "text") + entry("TRAILER!!!\x00\x00\x00\x00", "")))
	f.Fuzz(func(t *testing.T, archive []byte) {
		files, _ := agentFilesInCPIO(archive)
		size := 0
		for name, file := range files {
			if size += len(file.Data); size > len(archive) || !fs.ValidPath(name) {
				t.Errorf("%q brings the size to %d of %d", name, size, len(archive))
			}
		}
	})
}
