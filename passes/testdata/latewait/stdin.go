package latewait

// Closing standard input does not end a read of it, as closing a pipe does.

import (
	"bufio"
	"context"
	"io"
	"os"
)

func PromptClosesInput(ctx context.Context) string {
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		answer <- line
	}()
	select {
	case line := <-answer:
		return line
	case <-ctx.Done():
		os.Stdin.Close()
		return <-answer // want `depends on standard input.*latewait`
	}
}

func PromptClosesPipe(ctx context.Context, input *io.PipeReader) string {
	answer := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(input).ReadString('\n')
		answer <- line
	}()
	select {
	case line := <-answer:
		return line
	case <-ctx.Done():
		input.Close()
		return <-answer
	}
}
