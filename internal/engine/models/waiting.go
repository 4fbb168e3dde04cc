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
		"database/sql.DB":                "Conn",
		"net":                            "LookupAddr LookupSRV LookupTXT LookupCNAME LookupMX LookupNS",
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
	"github.com/PuerkitoBio/goquery", "github.com/yuin/goldmark", "github.com/dustin/go-humanize", "go4.org/netipx",
	"golang.org/x/text", "golang.org/x/image", "golang.org/x/net/html", "golang.org/x/net/idna",
	"golang.org/x/crypto/bcrypt", "golang.org/x/crypto/scrypt", "golang.org/x/crypto/argon2",
}

// SoundsPure reports whether a library's function has a name that Go's convention keeps for working on data at hand.
func SoundsPure(name string) bool {
	member := Member(name)
	isConversion := slices.ContainsFunc([]string{"Marshal", "Unmarshal", "Parse", "Compile", "Format"}, func(verb string) bool {
		return strings.HasPrefix(member, verb) && !strings.Contains(member, "URL")
	})
	return isConversion || slices.Contains([]string{"ToSql", "ToSQL", "Scan", "Err", "Result", "Wrap", "Wrapf", "Errorf"}, member)
}

// SendsQuery reports whether a library's method waits for a peer. Its context may come from an earlier call in the same chain.
func SendsQuery(name string) bool {
	owner, member := Unversioned(Owner(name)), Member(name)
	switch {
	case owner == "gorm.io/gorm.DB", owner == "github.com/jinzhu/gorm.DB":
		return slices.Contains(gormQueries, member)
	case owner == "github.com/go-resty/resty.Request":
		return slices.Contains(restyRequests, member)
	case PackageOf(name) == "github.com/jmoiron/sqlx":
		return slices.Contains(sqlxQueries, member)
	}
	return owner != "" && slices.Contains([]string{"ExecContext", "QueryContext", "QueryRowContext"}, member)
}

var (
	gormQueries = strings.Fields(`Begin Commit Count Create CreateInBatches Delete Exec Find FindInBatches First FirstOrCreate FirstOrInit
		Last Pluck Row Rows Save Scan Take Update UpdateColumn UpdateColumns Updates`)
	restyRequests = strings.Fields("Delete Execute Get Head Options Patch Post Put Send")
	sqlxQueries   = strings.Fields("Beginx Connect Get MustBegin MustExec NamedExec NamedQuery Preparex QueryRowx Queryx Select")
)

// RunsTransaction reports whether a library's method calls the function that it is given just once.
func RunsTransaction(name string) bool { return name == "gorm.io/gorm.DB.Transaction" }

// HasOptions reports whether a library's client may have been given a timeout that the link does not follow.
func HasOptions(name string) bool {
	switch pkg := Unversioned(PackageOf(name)); pkg {
	case "github.com/jmoiron/sqlx", "github.com/uptrace/bun":
		return false
	case "github.com/go-resty/resty", "net/http/httputil":
		return true
	default:
		return IsClient(pkg) || name == "crypto/tls.DialWithDialer"
	}
}

// BindsContext reports whether a method gives a handle whose later calls run under its argument.
func BindsContext(name string) bool {
	return Member(name) == "WithContext" || Member(name) == "SetContext"
}

// BeginsUnderContext reports whether a call begins a transaction that its context can end.
func BeginsUnderContext(name string) bool { return strings.HasPrefix(Member(name), "BeginTx") }

// OnlyNudges reports whether a signal, by convention, asks a process for something other than to stop.
func OnlyNudges(signal string) bool {
	return slices.Contains([]string{"SIGHUP", "SIGUSR1", "SIGUSR2", "SIGWINCH", "SIGCHLD", "SIGPIPE"}, signal)
}
