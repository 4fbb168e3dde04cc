package models

import "regexp"

var (
	admitsFault   = regexp.MustCompile(`\b(TODO|FIXME|XXX|HACK|BUG)\b|(?i:\b(bug|wrong|mistake|todo:|fixme))`)
	namesEnding   = regexp.MustCompile(`(?i)\b(cancel|detach|outlive|outlast|disconnect)`)
	namesContext  = regexp.MustCompile(`(?i)\b(context|ctx|background)\b`)
	waivesGosec   = regexp.MustCompile(`nolint\s*:[\w, -]*\bgosec\b|#nosec\b`)
	givesAPurpose = regexp.MustCompile(`(?i)\b(so|because|since|avoids?|prevents?|ensures?|must|even|purpose|intentional(ly)?|deliberate(ly)?|independent(ly)?)\b`)
)

// ExplainsDetaching reports whether a comment speaks of cancellation, or gives a reason for a context, and admits no fault.
func ExplainsDetaching(comment string) bool {
	if admitsFault.MatchString(comment) {
		return false
	}
	return namesEnding.MatchString(comment) || namesContext.MatchString(comment) && givesAPurpose.MatchString(comment)
}

// WaivesServerLimits reports whether a comment on a server silences gosec, which asks it for the same timeouts.
func WaivesServerLimits(comment string) bool {
	return waivesGosec.MatchString(comment) && !admitsFault.MatchString(comment)
}
