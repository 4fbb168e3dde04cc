package models

import (
	"slices"
	"strings"
)

// Calls that bear on how long others take.
const (
	SetLimit = "golang.org/x/sync/errgroup.Group.SetLimit"
	Notify   = "os/signal.Notify"
)

// AlsoWaits reports whether a call of the standard library waits for a peer, although no rule has a model of it.
func AlsoWaits(name string) bool { return alsoWaiting[name] }

var alsoWaiting = func() map[string]bool {
	names := map[string]bool{}
	for owner, members := range map[string]string{
		"database/sql.DB":                "Begin Prepare Conn",
		"net":                            "LookupHost LookupIP LookupAddr LookupSRV LookupTXT LookupCNAME LookupMX LookupNS",
		"net/http.Server":                "Shutdown",
		"net/http/httputil.ReverseProxy": "ServeHTTP",
		"net/rpc.Client":                 "Call",
		"net/smtp":                       "SendMail Dial",
		"crypto/tls":                     "DialWithDialer",
	} {
		for member := range strings.FieldsSeq(members) {
			names[owner+"."+member] = true
		}
	}
	return names
}()

// ReadsEnvironment reports whether a function gives the variable of the environment that its argument names.
func ReadsEnvironment(name string) bool { return name == "os.Getenv" || name == "os.LookupEnv" }

// ParsesNumber reports whether a function turns its first argument into a count or a duration.
func ParsesNumber(name string) bool {
	return name == "time.ParseDuration" || name == "strconv.Atoi" || name == "strconv.ParseInt"
}

// IsConnection reports whether a type is a connection to a peer.
func IsConnection(typeName string) bool { return slices.Contains(connectionTypes, typeName) }

var connectionTypes = strings.Fields(conns)

// OnlyComputes reports whether a library's package, although its functions can fail, waits for no peer but the request's own client.
func OnlyComputes(pkg string) bool { return isUnder(Unversioned(pkg), computingPackages) }

var computingPackages = []string{
	chi, gin, echo, gorilla, "github.com/go-chi/render", "github.com/gorilla/schema", "github.com/gorilla/securecookie",
	"github.com/pkg/errors", "github.com/hashicorp/go-multierror", "go.uber.org/multierr",
	"github.com/google/uuid", "github.com/gofrs/uuid", "github.com/oklog/ulid", "github.com/golang-jwt/jwt", "github.com/go-jose/go-jose",
	"github.com/json-iterator/go", "github.com/goccy/go-json", "github.com/goccy/go-yaml", "github.com/tidwall/gjson", "go.yaml.in/yaml",
	"gopkg.in/yaml.v2", "gopkg.in/yaml.v3", "sigs.k8s.io/yaml", "github.com/BurntSushi/toml", "github.com/pelletier/go-toml",
	"google.golang.org/protobuf", "github.com/golang/protobuf", "github.com/mitchellh/mapstructure", "github.com/go-viper/mapstructure",
	"github.com/go-playground/validator", "github.com/spf13/cast", "github.com/spf13/pflag", "github.com/Masterminds/semver",
	"golang.org/x/text", "golang.org/x/image", "golang.org/x/net/html", "golang.org/x/net/idna",
	"golang.org/x/crypto/bcrypt", "golang.org/x/crypto/scrypt", "golang.org/x/crypto/argon2",
}

// HidesFailure reports whether a library's call waits for a database, although its signature has no error to show for that.
func HidesFailure(name string) bool {
	switch Owner(name) {
	case "gorm.io/gorm.DB", "github.com/jinzhu/gorm.DB":
		return slices.Contains(gormQueries, Member(name))
	}
	return strings.HasPrefix(Member(name), "QueryRow") || strings.HasPrefix(Member(name), "MustExec")
}

var gormQueries = strings.Fields(`Begin Commit Count Create CreateInBatches Delete Exec Find FindInBatches First FirstOrCreate FirstOrInit
	Last Pluck Row Save Scan Take Update UpdateColumn UpdateColumns Updates`)
