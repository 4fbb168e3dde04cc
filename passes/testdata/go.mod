module example.com/shapes

go 1.26.0

require (
	github.com/gin-gonic/gin v0.0.0
	github.com/jackc/pgx/v5 v5.0.0
	github.com/spf13/cobra v0.0.0
	github.com/stretchr/testify v0.0.0
	golang.org/x/sync v0.25.0
	golang.org/x/time v0.16.0
	google.golang.org/grpc v1.0.0
)

replace (
	github.com/gin-gonic/gin => ./standins/gin
	github.com/jackc/pgx/v5 => ./standins/pgx
	github.com/spf13/cobra => ./standins/cobra
	github.com/stretchr/testify => ./standins/testify
	google.golang.org/grpc => ./standins/grpc
)
