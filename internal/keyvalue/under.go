package keyvalue

// Under returns the part of a database whose keys begin with a prefix, as a database whose keys lack it. Closing it closes the whole.
func Under(whole DB, prefix string) DB { return part{whole, prefix} }

type part struct {
	whole  DB
	prefix string
}

func (p part) Get(keys ...string) ([][]byte, error) {
	inWhole := make([]string, len(keys))
	for i, key := range keys {
		inWhole[i] = p.prefix + key
	}
	return p.whole.Get(inWhole...)
}

func (p part) inWhole(within Range) Range { return Range{p.prefix + within.From, p.prefix + within.To} }

func (p part) Scan(within Range, order Order, limit int) ([]Row, error) {
	rows, err := p.whole.Scan(p.inWhole(within), order, limit)
	for i := range rows {
		rows[i].Key = rows[i].Key[len(p.prefix):]
	}
	return rows, err
}

func (p part) Write(batch Batch) error {
	var inWhole Batch
	for _, within := range batch.Clear {
		inWhole.Clear = append(inWhole.Clear, p.inWhole(within))
	}
	for _, row := range batch.Rows {
		inWhole.Rows = append(inWhole.Rows, Row{p.prefix + row.Key, row.Value})
	}
	return p.whole.Write(inWhole)
}

func (p part) Close() error { return p.whole.Close() }
