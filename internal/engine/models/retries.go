package models

const (
	backoff4 = "github.com/cenkalti/backoff/v4"
	backoff5 = "github.com/cenkalti/backoff/v5"
	retryGo  = "github.com/avast/retry-go/v4"
)

var retries = []row{
	{backoff4, "Retry RetryNotify RetryWithData RetryNotifyWithData", Model{Traits: Retries}},
	{backoff4, "WithContext", Model{Traits: Carries}},
	{backoff4, "WithMaxRetries", Model{Traits: Carries | CountsTries}},
	{backoff5, "Retry", Model{Traits: Retries}},
	{backoff5, "WithMaxTries", Model{Traits: Carries | CountsTries}},
	{backoff4 + " " + backoff5, "Permanent", Model{Traits: Carries | EndsTries}},

	{retryGo, "Do DoWithData", Model{Traits: Retries}},
	{retryGo, "Context", Model{Traits: Carries}},
	{retryGo, "Attempts", Model{Traits: Carries | CountsTries}},
	{retryGo, "Unrecoverable RetryIf", Model{Traits: Carries | EndsTries}},

	{"k8s.io/apimachinery/pkg/util/wait", "Poll PollImmediate PollInfinite PollImmediateInfinite", Model{Traits: Awaits}},
}
