package live_test

import (
	"log"
	"os"
	"path/filepath"
	"testing"
)

// TestMain puts a stand-in for oc on the PATH. The end-to-end tests use a real API server.
func TestMain(m *testing.M) {
	dir, err := filepath.Abs("testdata")
	if err == nil {
		err = os.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	}
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(m.Run())
}
