CREATE TABLE lexicon_entries (
  id SERIAL PRIMARY KEY,
  list TEXT NOT NULL,
  key TEXT NOT NULL,
  entry JSONB NOT NULL,
  revision SERIAL NOT NULL
);
CREATE INDEX lexicon_entries_list_id_idx ON lexicon_entries (list, id);
-- A synonym group can be longer than an index entry may be.
CREATE UNIQUE INDEX lexicon_entries_key ON lexicon_entries (list, md5(key));

CREATE TABLE new_words (
  id SERIAL PRIMARY KEY,
  word TEXT NOT NULL,
  count INTEGER NOT NULL,
  cohesion DOUBLE PRECISION NOT NULL,
  entropy DOUBLE PRECISION NOT NULL,
  score DOUBLE PRECISION NOT NULL,
  example TEXT NOT NULL,
  rejected BOOLEAN NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX new_words_word_key ON new_words (word);

CREATE TABLE categories (
  id SERIAL PRIMARY KEY,
  name TEXT NOT NULL,
  examples TEXT[],
  example_pages INTEGER NOT NULL DEFAULT 0,
  pages INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX categories_name_key ON categories (name);

-- No foreign key: each run of the link analysis replaces every row.
CREATE TABLE page_ranks (
  page_id INTEGER PRIMARY KEY,
  rank REAL NOT NULL,
  site_wide BOOLEAN NOT NULL
);

CREATE TABLE analyses (
  name TEXT PRIMARY KEY,
  changes BIGINT NOT NULL DEFAULT 0,
  stale_since TIMESTAMPTZ(3),
  requests INTEGER NOT NULL DEFAULT 0,
  served INTEGER NOT NULL DEFAULT 0,
  not_before TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  memo JSONB,
  finished_at TIMESTAMPTZ(3),
  took_ms INTEGER,
  error TEXT
);
INSERT INTO analyses (name) VALUES ('links'), ('categories'), ('new-words');

-- The writers of `links` take turns already, as do those of `index_state`, so these rows delay none.
CREATE FUNCTION record_link_changes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE analyses SET changes = changes + 1, stale_since = coalesce(stale_since, now())
  WHERE name = 'links' AND EXISTS (SELECT FROM changed);
  RETURN NULL;
END $$;

CREATE TRIGGER links_inserted AFTER INSERT ON links REFERENCING NEW TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION record_link_changes();
CREATE TRIGGER links_updated AFTER UPDATE ON links REFERENCING NEW TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION record_link_changes();
CREATE TRIGGER links_deleted AFTER DELETE ON links REFERENCING OLD TABLE AS changed
  FOR EACH STATEMENT EXECUTE FUNCTION record_link_changes();

CREATE FUNCTION record_text_changes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE analyses SET changes = changes + 1, stale_since = coalesce(stale_since, now())
  WHERE name = 'new-words' OR name = 'categories' AND EXISTS (SELECT FROM categories);
  RETURN NULL;
END $$;

CREATE TRIGGER index_committed AFTER UPDATE ON index_state
  FOR EACH ROW WHEN (old.generation <> new.generation) EXECUTE FUNCTION record_text_changes();
