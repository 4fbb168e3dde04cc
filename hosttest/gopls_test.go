package hosttest

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestGoplsExplainsAndFixesAFinding(t *testing.T) {
	e, path := editPlace(t)
	found := e.findings(path)
	if len(found) != 1 || found[0].Source != "uncancelled" {
		t.Fatalf("got %+v, want one finding of uncancelled", found)
	}
	d := found[0]
	if link := d.CodeDescription.Href; !strings.HasSuffix(link, "/docs/rules/uncancelled.md") {
		t.Errorf("the link is %q, want the rule's page", link)
	}
	isStep := func(r relatedInformation) bool {
		return r.Location.URI == fileURI(path) && !strings.HasPrefix(r.Message, "help:")
	}
	if !slices.ContainsFunc(d.RelatedInformation, isStep) {
		t.Errorf("the related information is %+v, want steps in %s", d.RelatedInformation, path)
	}

	fixes := e.quickFixes(path, d)
	if len(fixes) != 1 {
		t.Fatalf("got the quick fixes %+v, want one", fixes)
	}
	e.apply(path, fixes[0])
	if !strings.Contains(e.buffers[path], "defer cancel()") {
		t.Errorf("the fix deferred no cancel:\n%s", e.buffers[path])
	}
	if left := e.diagnostics[fileURI(path)]; len(left) > 0 {
		t.Errorf("after the fix, got %+v in\n%s", left, e.buffers[path])
	}
}

func TestGoplsFollowsAnEditInAnotherPackage(t *testing.T) {
	e, path := editPlace(t)
	budget := filepath.Join(path, "../../budget/budget.go")
	e.open(budget)
	e.edit(budget, strings.Replace(e.buffers[budget], "return ctx, func() {}", "return Limit(ctx)", 1))
	if found := e.findings(path); len(found) != 2 {
		t.Errorf("got %+v, want a finding at the call of Waive too", found)
	}
}

func TestGoplsSwitchesRules(t *testing.T) {
	e, path := editPlace(t)
	for _, on := range []bool{false, true} {
		e.configure("analyses", object{"uncancelled": on})
		if found := e.findings(path); (len(found) > 0) != on {
			t.Errorf("with uncancelled set to %t, got %+v", on, found)
		}
	}
}

// Code in an editor is broken most of the time.
func TestGoplsRecoversFromBrokenCode(t *testing.T) {
	e, path := editPlace(t)
	whole := e.buffers[path]
	for _, broken := range []string{
		whole[:strings.LastIndex(whole, "return")],
		strings.Replace(whole, ".Err()", ".Er()", 1),
	} {
		e.edit(path, broken)
		e.edit(path, whole)
		if found := e.findings(path); len(found) != 1 {
			t.Errorf("got %+v, want one finding, after repairing\n%s", found, broken)
		}
	}
}

func TestGoplsVersionNamesCancellint(t *testing.T) {
	version := run(t, 0, command(scratch, gopls.path(t), "version"))
	if !strings.HasSuffix(version, "+cancellint") {
		t.Errorf("the version is %q", version)
	}
}

// editPlace opens the shop's orders/place.go.
func editPlace(t *testing.T) (e *editor, path string) {
	dir := newShop(t)
	e = startEditor(t, gopls.path(t), dir, nil)
	path = filepath.Join(dir, "orders/place.go")
	e.open(path)
	return e, path
}
