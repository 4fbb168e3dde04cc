package variants

import (
	"context"
	"io"
	"os"
	"time"
)

// An interface's method that takes a context and gives a reader goes on using that context.

type BlobStore interface {
	Download(ctx context.Context, key string) (io.ReadCloser, error)
	Tunnel(ctx context.Context, addr string) (io.ReadWriteCloser, error)
	Snapshot(ctx context.Context, key string) (io.Reader, error)
}

func ReturnsDownload(ctx context.Context, store BlobStore, key string) (io.ReadCloser, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel() // want `cancelled before.*earlycancel`
	return store.Download(ctx, key)
}

func ReadsDownloadAfterCancel(ctx context.Context, store BlobStore, key string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	blob, err := store.Download(ctx, key)
	cancel() // want `cancelled before.*earlycancel`
	if err != nil {
		return nil, err
	}
	defer blob.Close()
	return io.ReadAll(blob)
}

func ReadsDownloadFirst(ctx context.Context, store BlobStore, key string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	blob, err := store.Download(ctx, key)
	if err != nil {
		return nil, err
	}
	defer blob.Close()
	return io.ReadAll(blob)
}

type openBlob struct {
	io.ReadCloser
	cancel context.CancelFunc
}

func (b *openBlob) Close() error { defer b.cancel(); return b.ReadCloser.Close() }

func CancelsWhenDownloadCloses(ctx context.Context, store BlobStore, key string) (io.ReadCloser, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	blob, err := store.Download(ctx, key)
	if err != nil {
		cancel()
		return nil, err
	}
	return &openBlob{blob, cancel}, nil
}

// What can be written too is a connection, which outlives the context of its dial.
func ReturnsTunnel(ctx context.Context, store BlobStore, addr string) (io.ReadWriteCloser, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return store.Tunnel(ctx, addr)
}

// What needs no closing is already in memory.
func ReturnsSnapshot(ctx context.Context, store BlobStore, key string) (io.Reader, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return store.Snapshot(ctx, key)
}

func SpoolsDownload(ctx context.Context, store BlobStore, key string, spool *os.File) (io.ReadCloser, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	blob, err := store.Download(ctx, key)
	if err != nil {
		return nil, err
	}
	defer blob.Close()
	if _, err := io.Copy(spool, blob); err != nil {
		return nil, err
	}
	return spool, nil
}

type SpooledFile interface {
	io.ReadCloser
	Name() string
}

type Spool interface {
	Open(ctx context.Context, name string) (SpooledFile, error)
}

func ReturnsOpenedFile(ctx context.Context, spool Spool, name string) (SpooledFile, error) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	return spool.Open(ctx, name)
}
