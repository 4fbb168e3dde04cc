package manual

// The summaries are kept apart from the long text because every analyzer needs
// its own at start-up, and go vet starts the binary once for each package.
var pages = []Page{
	{"uncancelled", "a context is created and, on some path, never cancelled"},
	{"ignoreddone", "code sees that its context has ended and carries on"},
	{"latewait", "a timeout is followed by a wait that has no limit"},
	{"neverstarted", "cleanup is left to a task that may never run"},
	{"earlyrelease", "a permit is given back before its work has stopped"},
	{"abandoned", "a caller gives up without telling the work to stop"},
	{"stucksend", "a goroutine hangs on a channel that its caller has left"},
	{"stillinuse", "a caller gives up and touches what the work still writes"},
	{"uninterruptible", "a function has a context but blocks out of its reach"},
	{"expiredctx", "work is started on a context that has already ended"},
	{"earlycancel", "a context is cancelled while it is still needed"},
	{"sharedcancel", "work shared by many callers depends on the context of one"},
	{"freshbudget", "a time limit starts again when it should run on"},
	{"hotretry", "a call is retried endlessly, with no pause or no hope"},
	{"falsesuccess", "work that was cut short is reported as a success"},
	{"timeouterr", "a test for a timeout cannot match the error it is given"},
}
