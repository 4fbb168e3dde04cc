package hosttest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net/textproto"
	"net/url"
	"os"
	"strconv"
	"testing"
)

// A connection is the client's end of a JSON-RPC exchange with a language server.
// It reads only while its caller waits for something, so it needs no locks.
type connection struct {
	t      testing.TB
	in     *bufio.Reader
	out    io.Writer
	lastID int
	pid    int

	// handle is given each request or notification from the server, and returns a request's result.
	handle func(method string, params json.RawMessage) any
}

type object = map[string]any

type message struct {
	ID     json.RawMessage
	Method string
	Params json.RawMessage
	Result json.RawMessage
	Error  *struct{ Message string }
}

// connect starts the server, which runs until the test ends.
func connect(t testing.TB, server, dir string, handle func(string, json.RawMessage) any) *connection {
	cmd := command(dir, server)
	cmd.Stderr = os.Stderr
	stdin, err := cmd.StdinPipe()
	check(t, err)
	stdout, err := cmd.StdoutPipe()
	check(t, err)
	check(t, cmd.Start())
	c := &connection{t: t, in: bufio.NewReader(stdout), out: stdin, pid: cmd.Process.Pid, handle: handle}
	t.Cleanup(func() {
		c.call("shutdown", nil)
		c.notify("exit", nil)
		check(t, cmd.Wait())
	})
	return c
}

func (c *connection) notify(method string, params any) {
	c.send(object{"method": method, "params": params})
}

func (c *connection) call(method string, params any) (result json.RawMessage) {
	c.lastID++
	c.send(object{"id": c.lastID, "method": method, "params": params})
	for {
		if m := c.receive(); m.Method == "" {
			if m.Error != nil {
				c.t.Fatalf("%s: %s", method, m.Error.Message)
			}
			return m.Result
		}
	}
}

func (c *connection) send(m object) {
	m["jsonrpc"] = "2.0"
	body, err := json.Marshal(m)
	check(c.t, err)
	_, err = fmt.Fprintf(c.out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	check(c.t, err)
}

// receive returns the next message, having handled it unless it is a response.
func (c *connection) receive() message {
	header, err := textproto.NewReader(c.in).ReadMIMEHeader()
	check(c.t, err)
	length, err := strconv.Atoi(header.Get("Content-Length"))
	check(c.t, err)
	body := make([]byte, length)
	_, err = io.ReadFull(c.in, body)
	check(c.t, err)

	m := decode[message](c.t, body)
	if m.Method != "" {
		result := c.handle(m.Method, m.Params)
		if m.ID != nil {
			c.send(object{"id": m.ID, "result": result})
		}
	}
	return m
}

func decode[T any](t testing.TB, data []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(data, &value); err != nil {
		t.Fatalf("%v in %s", err, data)
	}
	return value
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: path}).String()
}

// The parts of the protocol that the tests look at.
type (
	position struct {
		Line      int `json:"line"`
		Character int `json:"character"`
	}
	span struct {
		Start position `json:"start"`
		End   position `json:"end"`
	}
	diagnostic struct {
		Range           span   `json:"range"`
		Source          string `json:"source"`
		Message         string `json:"message"`
		CodeDescription struct {
			Href string `json:"href"`
		} `json:"codeDescription"`
		RelatedInformation []relatedInformation `json:"relatedInformation"`
	}
	relatedInformation struct {
		Location struct {
			URI   string `json:"uri"`
			Range span   `json:"range"`
		} `json:"location"`
		Message string `json:"message"`
	}
	textEdit struct {
		Range   span
		NewText string
	}
	codeAction struct {
		Title string
		Edit  struct {
			DocumentChanges []struct{ Edits []textEdit }
		}
	}
)
