package programs

import (
	"context"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
)

type API struct {
	config clientcredentials.Config
	tokens oauth2.TokenSource
}

func (a *API) TokenOnCallersContext(ctx context.Context) (*oauth2.Token, error) {
	if a.tokens == nil {
		a.tokens = a.config.TokenSource(ctx) // want `sharedcancel`
	}
	return a.tokens.Token()
}

func (a *API) TokenDetached(ctx context.Context) (*oauth2.Token, error) {
	if a.tokens == nil {
		a.tokens = a.config.TokenSource(context.WithoutCancel(ctx))
	}
	return a.tokens.Token()
}
