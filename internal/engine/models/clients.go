package models

const (
	sqlHandles = "database/sql.DB database/sql.Tx database/sql.Stmt"
	pgxHandles = "github.com/jackc/pgx/v5.Conn github.com/jackc/pgx/v5.Tx github.com/jackc/pgx/v5/pgxpool.Pool github.com/jackc/pgx/v5/pgxpool.Conn"
	conns      = "net.Conn net.conn net.PacketConn net.TCPConn net.UDPConn net.UnixConn crypto/tls.Conn"
)

// RemoteCall is the model of every method of a generated gRPC client.
var RemoteCall = Model{Traits: Remote, Fails: Status}

var clients = []row{
	{"net/http", "NewRequest", Model{Traits: Carries, Twin: "NewRequestWithContext"}},
	{"net/http", "NewRequestWithContext", Model{Traits: Carries | Bound}},
	{"net/http.Request", "WithContext Clone", Model{Traits: Carries | Bound}},
	{"net/http.Client", "Do", Model{Traits: Remote | Bound | GivesCause, Fails: Wrapped}},
	{"net/http.RoundTripper net/http.Transport", "RoundTrip", Model{Traits: Remote | Bound | GivesCause}},
	{"net/http net/http.Client", "Get Head Post PostForm", Model{Traits: Remote, Fails: Wrapped, Twin: "NewRequestWithContext"}},
	{"net/http.Server", "Shutdown Close", Model{Traits: Interrupts}},
	{"net/http net/http.Server", "ListenAndServe ListenAndServeTLS Serve ServeTLS", Model{Traits: Listens}},
	{"net/http", "TimeoutHandler", Model{Traits: Abandons}},

	{sqlHandles + " database/sql.Conn", "QueryContext QueryRowContext BeginTx", Model{Traits: Remote | Bound}},
	{sqlHandles + " database/sql.Conn", "ExecContext PingContext PrepareContext", Model{Traits: Remote}},
	{sqlHandles, "Query", Model{Traits: Remote, Twin: "QueryContext"}},
	{sqlHandles, "QueryRow", Model{Traits: Remote, Twin: "QueryRowContext"}},
	{sqlHandles, "Exec", Model{Traits: Remote, Twin: "ExecContext"}},
	{"database/sql.DB", "Ping", Model{Traits: Remote, Twin: "PingContext"}},
	{"database/sql.DB", "Begin", Model{Traits: Remote, Twin: "BeginTx"}},
	{"database/sql.DB", "Prepare", Model{Traits: Remote, Twin: "PrepareContext"}},
	{"database/sql.DB", "Close", Model{Traits: Disbands}},
	{"database/sql.Rows database/sql.Row", "Next Scan", Model{Traits: Draws}},
	{"database/sql.Tx", "Commit", Model{Traits: Draws}},

	{pgxHandles, "Exec Ping CopyFrom", Model{Traits: Remote}},
	{pgxHandles, "SendBatch", Model{Traits: Remote | Bound}},

	{"os/exec", "LookPath", Model{Traits: Quiet | Locates}},
	{"os/exec", "Command", Model{Traits: Carries, Twin: "CommandContext"}},
	{"os/exec", "CommandContext", Model{Traits: Carries | Bound}},
	{"os/exec.Cmd", "Run Wait Output CombinedOutput", Model{Traits: Remote, Fails: Killed}},
	{"os.Process", "Kill Signal", Model{Traits: Interrupts}},
	{"syscall", "Kill", Model{Traits: Interrupts}},

	{"net net.Dialer", "Dial", Model{Traits: Remote | Opens, Fails: Wrapped, Twin: "DialContext"}},
	{"crypto/tls", "Dial", Model{Traits: Remote | Opens, Fails: Wrapped, Twin: "DialContext"}},
	{"net", "DialTimeout", Model{Traits: Remote | Opens, Fails: Wrapped}},
	{"net.Dialer", "DialContext", Model{Traits: Remote | Opens, Fails: Wrapped}},
	{"crypto/tls", "Client Server", Model{Traits: Carries}},
	{"crypto/tls.Conn", "Handshake", Model{Traits: Reads, Twin: "HandshakeContext"}},
	{"crypto/tls.Dialer", "DialContext", Model{Traits: Remote | Opens}},
	{"net", "LookupHost", Model{Traits: Remote, Fails: Wrapped, Twin: "LookupHost"}},
	{"net", "LookupIP", Model{Traits: Remote, Fails: Wrapped, Twin: "LookupIP"}},
	{"net.Resolver", "LookupHost LookupIP LookupIPAddr LookupAddr LookupSRV LookupTXT LookupCNAME LookupMX LookupNS", Model{Traits: Remote, Fails: Wrapped}},

	{"google.golang.org/grpc.ClientConn google.golang.org/grpc.ClientConnInterface", "Invoke", RemoteCall},
	{"google.golang.org/grpc.ClientConn google.golang.org/grpc.ClientConnInterface", "NewStream", Model{Traits: Remote | Bound, Fails: Status}},
	{"google.golang.org/grpc.ServerStreamingClient google.golang.org/grpc.BidiStreamingClient", "Recv", Model{Fails: Status}},
	{"google.golang.org/grpc.ClientStreamingClient", "CloseAndRecv", Model{Fails: Status}},
	{"google.golang.org/grpc.ClientConn", "Close", Model{Traits: Disbands}},
	{"google.golang.org/grpc.Server", "Stop", Model{Traits: Interrupts}},
	{"google.golang.org/grpc.Server", "GracefulStop", Model{Effect: Join, Traits: Interrupts}},

	{"golang.org/x/oauth2.Config golang.org/x/oauth2/clientcredentials.Config", "TokenSource Client", Model{Traits: Carries | Bound | Renews}},
	{"golang.org/x/oauth2", "NewClient ReuseTokenSource", Model{Traits: Carries}},
	{"golang.org/x/oauth2/jwt.Config", "TokenSource Client", Model{Traits: Carries}}, // the context only picks the HTTP client

	{"go.opentelemetry.io/otel/sdk/trace.TracerProvider", "Shutdown ForceFlush", Model{Traits: Remote}},
	{"github.com/prometheus/client_golang/api/prometheus/v1.API", "Query QueryRange Series LabelNames LabelValues", Model{Traits: Remote}},
}

var streams = []row{
	{"os", "Open Create OpenFile CreateTemp", Model{Traits: Opens}},
	{"io/fs path/filepath", "Walk WalkDir", Model{Traits: Walks}},
	{"bufio", "NewReader NewReaderSize NewScanner NewReadWriter", Model{Traits: Carries}},
	{"bytes strings", "NewReader NewBuffer NewBufferString", Model{Traits: Carries}},
	{"io", "LimitReader TeeReader NopCloser MultiReader", Model{Traits: Carries}},
	{"encoding/json encoding/gob encoding/xml", "NewDecoder", Model{Traits: Carries}},
	{"compress/gzip encoding/csv archive/tar net/textproto", "NewReader", Model{Traits: Carries}},
	{"io io/ioutil", "Copy CopyN CopyBuffer ReadAll ReadFull ReadAtLeast", Model{Traits: Reads}},
	{"io.Reader os.File", "Read", Model{Traits: Reads}},
	{"io.ReaderAt os.File", "ReadAt", Model{Traits: Reads}},
	{"bufio.Reader", "Read ReadString ReadBytes ReadLine ReadByte ReadRune ReadSlice Peek", Model{Traits: Reads}},
	{"bufio.Scanner", "Scan", Model{Traits: Reads}},
	{"bytes.Buffer", "Reset", Model{Traits: Empties}},
	{"bytes.Buffer", "ReadFrom", Model{Traits: Reads}},
	{"net/textproto.Reader", "ReadLine", Model{Traits: Reads}},
	{"encoding/json.Decoder encoding/gob.Decoder encoding/xml.Decoder", "Decode", Model{Traits: Reads}},
	{conns, "Read ReadFrom ReadFromUDP", Model{Traits: Reads, Fails: Socket}},
	{"net.ListenConfig", "Listen ListenPacket", Model{Traits: Quiet}},
	{"net.Listener net.TCPListener", "Addr", Model{Traits: Quiet | OwnAddress}},
	{"net.Listener net.TCPListener net.UnixListener", "Accept AcceptTCP AcceptUnix", Model{Traits: Reads | Opens}},
	{conns + " net.TCPListener os.File", "SetDeadline SetReadDeadline", Model{Traits: Limits | Interrupts}},
	{conns, "SetWriteDeadline", Model{Traits: Quiet}},
	{conns + " io.Writer", "Write", Model{Traits: Writes}},
	{"io", "WriteString", Model{Traits: Writes}},
	{"fmt", "Fprint Fprintf Fprintln", Model{Traits: Writes | Quiet}},
	{"fmt", "Fscan Fscanf Fscanln Scan Scanf Scanln Sscan Sscanf Sscanln", Model{Traits: Reads}},
	{conns + " net.Listener net.TCPListener io.Closer os.File io.PipeReader io.PipeWriter", "Close CloseRead CloseWithError", Model{Traits: Interrupts}},
}
