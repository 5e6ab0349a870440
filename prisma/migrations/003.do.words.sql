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
  mutual_information DOUBLE PRECISION NOT NULL,
  entropy DOUBLE PRECISION NOT NULL,
  score DOUBLE PRECISION NOT NULL,
  example TEXT NOT NULL,
  rejected BOOLEAN NOT NULL DEFAULT false
);
CREATE UNIQUE INDEX new_words_word_key ON new_words (word);

CREATE TABLE categories (
  id SERIAL PRIMARY KEY,
  name TEXT NOT NULL,
  examples TEXT[]
);
CREATE UNIQUE INDEX categories_name_key ON categories (name);

-- These two have no foreign key: they are written a million rows at a time, and each run drops
-- the rows of pages that are gone.
CREATE TABLE classified_pages (
  page_id INTEGER PRIMARY KEY,
  digest TEXT NOT NULL
);

CREATE TABLE page_ranks (
  page_id INTEGER PRIMARY KEY,
  rank REAL NOT NULL,
  site_wide BOOLEAN NOT NULL
);

CREATE TABLE analyses (
  name TEXT PRIMARY KEY,
  requests INTEGER NOT NULL DEFAULT 0,
  served INTEGER NOT NULL DEFAULT 0,
  generation BIGINT NOT NULL DEFAULT 0,
  inputs TEXT NOT NULL DEFAULT '',
  memo TEXT NOT NULL DEFAULT '',
  checked_at TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  not_before TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  finished_at TIMESTAMPTZ(3),
  error TEXT
);
