package models

import "testing"

func TestNamesSplitWhereTheyWereJoined(t *testing.T) {
	for _, path := range []string{"context", "net/http", "example.com", "example.com/a", "gopkg.in/yaml.v3", "gopkg.in/a.v1/b", "example.com/nats.go", "example.com/a.b.c"} {
		function, method := Name(path, "F"), Name(path, "T.M")
		if PackageOf(function) != path || PackageOf(method) != path {
			t.Errorf("the packages of %s and %s are %s and %s", function, method, PackageOf(function), PackageOf(method))
		}
		if Owner(function) != "" || Owner(method) != Name(path, "T") {
			t.Errorf("the owners of %s and %s are %q and %q", function, method, Owner(function), Owner(method))
		}
		if Member(method) != "M" || Readable(method) != path+".T.M" {
			t.Errorf("%s has the member %s, and reads %s", method, Member(method), Readable(method))
		}
	}
}

func TestQuietStopsAtClients(t *testing.T) {
	for path, want := range map[string]bool{
		"go.opentelemetry.io/otel/attribute":                    true,
		"go.opentelemetry.io/otel/sdk/metric":                   false,
		"go.opentelemetry.io/otel/exporters/otlp/otlptrace":     false,
		"github.com/prometheus/client_golang/prometheus":        true,
		"github.com/prometheus/client_golang/prometheus/push":   false,
		"github.com/prometheus/client_golang/api/prometheus/v1": false,
		"log/slog":   true,
		"log/syslog": false,
		"time.tools": false,
	} {
		if got := Of(Name(path, "F")).Has(Quiet); got != want {
			t.Errorf("%s is quiet: got %t, want %t", path, got, want)
		}
	}
}

func TestSoundsFatal(t *testing.T) {
	for name, want := range map[string]bool{
		"Fatal": true, "Fatalf": true, "fatalf": true, "Panicw": true, "FatalContextf": true, "FailNow": true,
		"FatalCount": false, "Panics": false, "PanicsWithValue": false, "DPanic": false, "Fail": false, "": false,
	} {
		if got := SoundsFatal(name); got != want {
			t.Errorf("SoundsFatal(%q) = %t, want %t", name, got, want)
		}
	}
}
