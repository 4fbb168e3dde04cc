package settings

import (
	"bytes"
	"flag"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "write the schema in docs")

func TestSchemaIsCurrent(t *testing.T) {
	const file = "../../../docs/cancellint.schema.json"
	want, err := Schema()
	if err == nil && *update {
		err = os.WriteFile(file, want, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(file); err != nil || !bytes.Equal(got, want) {
		t.Errorf("%s is stale; run go generate ./... (error: %v)", file, err)
	}
}
