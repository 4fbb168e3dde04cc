package record

import (
	"bufio"
	"encoding/json"
	"io"
)

// A heading is a line of JSON, which the unit's outline follows as it is.
// Outlines are most of what a run reads, and many are repeats that nobody needs to decode.
type heading struct {
	Unit
	OutlineSize uint32 `json:",omitempty"`
}

// Write prints a unit.
func Write(w io.Writer, unit Unit) error {
	if err := json.NewEncoder(w).Encode(heading{unit, uint32(len(unit.Outline))}); err != nil {
		return err
	}
	_, err := w.Write(unit.Outline)
	return err
}

// Read calls each with the units that [Write] has printed, as they come.
func Read(r io.Reader, each func(Unit)) error {
	in := bufio.NewReaderSize(r, 64<<10)
	for {
		line, err := in.ReadBytes('\n')
		switch {
		case err == io.EOF && len(line) == 0:
			return nil
		case err != nil && err != io.EOF:
			return err
		}
		var h heading
		if err := json.Unmarshal(line, &h); err != nil {
			return err
		}
		if h.OutlineSize > 0 {
			h.Outline = make([]byte, h.OutlineSize)
			if _, err := io.ReadFull(in, h.Outline); err != nil {
				return err
			}
		}
		each(h.Unit)
	}
}
