package programs

import (
	"context"
	"time"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"
	"golang.org/x/oauth2/jwt"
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

func SignedTokensOutliveTheContext(ctx context.Context, config *jwt.Config) oauth2.TokenSource {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return config.TokenSource(ctx)
}
