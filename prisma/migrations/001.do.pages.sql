-- The source of truth. The tables after it describe the index, and can be derived from it again.
CREATE TABLE pages (
  id SERIAL PRIMARY KEY,
  url TEXT COLLATE "C" NOT NULL,
  origin TEXT NOT NULL CHECK (origin IN ('crawl', 'import')),
  title TEXT NOT NULL,
  text TEXT NOT NULL,
  description TEXT,
  aside TEXT,
  comments TEXT,
  keywords TEXT[],
  date TIMESTAMPTZ(3),
  crawled_at TIMESTAMPTZ(3) NOT NULL,
  type TEXT,
  lang TEXT,
  noarchive BOOLEAN NOT NULL,
  nosnippet BOOLEAN NOT NULL,
  anchors TEXT,
  link_score REAL,
  category TEXT,
  digest TEXT NOT NULL
);
CREATE UNIQUE INDEX pages_url_key ON pages (url);

-- LZ4 is several times as fast as the default, but a build option of Postgres 14 and later.
DO $$
BEGIN
  EXECUTE 'ALTER TABLE pages ALTER text SET COMPRESSION lz4, ALTER aside SET COMPRESSION lz4,
    ALTER comments SET COMPRESSION lz4';
EXCEPTION WHEN feature_not_supported OR syntax_error THEN NULL;
END $$;

-- A row means "bring the index into line with this page", so the order of rows does not matter.
CREATE TABLE page_changes (
  bulk INTEGER NOT NULL,
  seq BIGSERIAL,
  page_id INTEGER NOT NULL,
  PRIMARY KEY (bulk, seq)
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 5000);

-- `bulk` is the number of pages that changed together, and 0 for removals. The indexer takes the
-- lowest first, so that neither one edit nor a removal waits behind a large import.
CREATE FUNCTION record_page_changes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO page_changes (bulk, page_id)
  SELECT CASE TG_OP WHEN 'DELETE' THEN 0 ELSE count(*) OVER () END, id FROM changed;
  IF FOUND THEN
    NOTIFY lanshan_index_work;
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER pages_inserted AFTER INSERT ON pages REFERENCING NEW TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION record_page_changes();
CREATE TRIGGER pages_updated AFTER UPDATE ON pages REFERENCING NEW TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION record_page_changes();
CREATE TRIGGER pages_deleted AFTER DELETE ON pages REFERENCING OLD TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION record_page_changes();

-- A page lives in the segment whose range holds its generation. Only neighbours are merged, so a
-- merge of any size leaves this table alone.
CREATE TABLE indexed_pages (
  page_id INTEGER PRIMARY KEY,
  generation BIGINT NOT NULL
);

CREATE TABLE segments (
  name TEXT PRIMARY KEY,
  first_generation BIGINT NOT NULL,
  last_generation BIGINT NOT NULL,
  documents INTEGER NOT NULL,
  bytes BIGINT NOT NULL,
  deleted INTEGER[] DEFAULT ARRAY[]::INTEGER[],
  made_by TEXT NOT NULL CHECK (made_by IN ('commit', 'merge', 'rebuild')),
  condition TEXT NOT NULL DEFAULT 'sound' CHECK (condition IN ('sound', 'damaged', 'outdated')),
  created_at TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);
ALTER TABLE segments ALTER deleted SET STORAGE EXTERNAL;

CREATE TABLE index_leases (
  lane TEXT PRIMARY KEY,
  name TEXT NOT NULL,
  backend INTEGER NOT NULL,
  expires_at TIMESTAMPTZ(3) NOT NULL
);

CREATE TABLE index_faults (
  lane TEXT PRIMARY KEY,
  code TEXT NOT NULL,
  detail TEXT NOT NULL,
  since TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- One row. Every commit raises the generation first, which also puts commits in order.
CREATE TABLE index_state (
  id BOOLEAN PRIMARY KEY DEFAULT true CHECK (id),
  generation BIGINT NOT NULL DEFAULT 0,
  reindex_total INTEGER NOT NULL DEFAULT 0,
  last_check JSONB
);
INSERT INTO index_state DEFAULT VALUES;

CREATE TABLE site_templates (
  site TEXT PRIMARY KEY,
  template JSONB NOT NULL,
  settled BOOLEAN NOT NULL
);
