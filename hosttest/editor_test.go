package hosttest

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/cancellint/cancellint/passes"
)

// An editor drives gopls as a user's editor does.
// Each method returns once gopls has published all that follows from it.
type editor struct {
	*connection
	settings    object
	buffers     map[string]string       // by path
	diagnostics map[string][]diagnostic // by URI
	version     int
	working     map[string]string // the title of each unfinished piece of work, by token
	finished    map[string]bool   // by title
}

// The titles under which gopls reports the work that ends in diagnostics.
const (
	afterLoad      = "diagnosing initial workspace load"
	afterOpen      = "diagnosing opened files"
	afterChange    = "diagnosing changed files"
	afterConfigure = "diagnosing unknown file modification" // gopls has no better name for it
)

func startEditor(t testing.TB, server, dir string, settings object) *editor {
	e := &editor{
		settings:    object{"verboseWorkDoneProgress": true, "diagnosticsDelay": "0s"},
		buffers:     map[string]string{},
		diagnostics: map[string][]diagnostic{},
		working:     map[string]string{},
		finished:    map[string]bool{},
	}
	maps.Copy(e.settings, settings)
	e.connection = connect(t, server, dir, e.onMessage)
	e.call("initialize", object{
		"rootUri":               fileURI(dir),
		"initializationOptions": e.settings,
		"capabilities": object{
			"window":       object{"workDoneProgress": true},
			"workspace":    object{"configuration": true, "workspaceEdit": object{"documentChanges": true}},
			"textDocument": object{"publishDiagnostics": object{"relatedInformation": true, "codeDescriptionSupport": true}},
		},
	})
	e.notifyAndWait("initialized", object{}, afterLoad)
	return e
}

func (e *editor) onMessage(method string, params json.RawMessage) any {
	switch method {
	case "workspace/configuration":
		return []object{e.settings}
	case "textDocument/publishDiagnostics":
		p := decode[struct {
			URI         string
			Diagnostics []diagnostic
		}](e.t, params)
		e.diagnostics[p.URI] = p.Diagnostics
	case "$/progress":
		p := decode[struct {
			Token string
			Value struct{ Kind, Title string }
		}](e.t, params)
		switch p.Value.Kind {
		case "begin":
			e.working[p.Token] = p.Value.Title
		case "end":
			e.finished[e.working[p.Token]] = true
			delete(e.working, p.Token)
		}
	}
	return nil
}

func (e *editor) notifyAndWait(method string, params object, title string) {
	clear(e.finished)
	e.notify(method, params)
	for !e.finished[title] {
		e.receive()
	}
}

func (e *editor) open(path string) {
	text, err := os.ReadFile(path)
	check(e.t, err)
	e.buffers[path] = string(text)
	e.notifyAndWait("textDocument/didOpen", object{
		"textDocument": object{"uri": fileURI(path), "languageId": "go", "version": e.version, "text": string(text)},
	}, afterOpen)
}

// edit replaces the text of an open file, without saving it.
func (e *editor) edit(path, text string) {
	e.version++
	e.buffers[path] = text
	e.notifyAndWait("textDocument/didChange", object{
		"textDocument":   object{"uri": fileURI(path), "version": e.version},
		"contentChanges": []object{{"text": text}},
	}, afterChange)
}

func (e *editor) configure(name string, value any) {
	e.settings[name] = value
	e.notifyAndWait("workspace/didChangeConfiguration", object{"settings": nil}, afterConfigure)
}

// findings returns those of a file's diagnostics that are cancellint's.
func (e *editor) findings(path string) []diagnostic {
	var ours []diagnostic
	for _, d := range e.diagnostics[fileURI(path)] {
		if slices.Contains(analyzerNames(), d.Source) {
			ours = append(ours, d)
		}
	}
	return ours
}

func analyzerNames() (names []string) {
	for _, a := range passes.Analyzers() {
		names = append(names, a.Name)
	}
	return names
}

func (e *editor) quickFixes(path string, d diagnostic) []codeAction {
	return decode[[]codeAction](e.t, e.call("textDocument/codeAction", object{
		"textDocument": object{"uri": fileURI(path)},
		"range":        d.Range,
		"context":      object{"diagnostics": []diagnostic{d}, "only": []string{"quickfix"}},
	}))
}

// apply makes the edits of an action that touches one file, of ASCII text.
func (e *editor) apply(path string, action codeAction) {
	text := e.buffers[path]
	lines := strings.SplitAfter(text, "\n")
	offset := func(p position) int { return len(strings.Join(lines[:p.Line], "")) + p.Character }

	edits := action.Edit.DocumentChanges[0].Edits
	slices.SortStableFunc(edits, func(a, b textEdit) int { return offset(a.Range.Start) - offset(b.Range.Start) })
	for _, edit := range slices.Backward(edits) {
		text = text[:offset(edit.Range.Start)] + edit.NewText + text[offset(edit.Range.End):]
	}
	e.edit(path, text)
}
