package models

import "testing"

func TestPurposeOfFolder(t *testing.T) {
	const module = "example.com/test"
	for folder, want := range map[string]Purpose{
		"/store":                 Production,
		"/cmd/speed-test":        Production,
		"/audio_samples":         Production,
		"/store/testdata/wrong":  Production,
		"/vendors/integration":   Production,
		"/integration/store":     Testing,
		"/store/test":            Testing,
		"/cmd/upgrade-tests":     Testing,
		"/internal/mockstore":    Testing,
		"/samples/chat":          Example,
		"/cmd/chat-demo/storage": Example,
	} {
		if got := PurposeOfFolder(module, module+folder); got != want {
			t.Errorf("%s: got %d, want %d", folder, got, want)
		}
	}
}
