-- A key has one row, or two between `rwctl keys rotate` and the next start. Times are Unix seconds.
CREATE TABLE keys (
    person       TEXT NOT NULL,
    vendor       TEXT NOT NULL,
    -- Of the secret that sealed it.
    fingerprint  TEXT NOT NULL,
    sealed       TEXT NOT NULL,
    last_four    TEXT NOT NULL,
    workspace    TEXT NOT NULL,
    connected_at INTEGER NOT NULL,
    PRIMARY KEY (person, vendor, fingerprint)
) STRICT;

-- The last hour's checks with a vendor.
CREATE TABLE checks (
    person TEXT NOT NULL,
    at     INTEGER NOT NULL
) STRICT;
CREATE INDEX checks_by_person ON checks (person, at);

-- Every model call, in billionths of a dollar. It outlives the account and the show.
CREATE TABLE calls (
    id      INTEGER PRIMARY KEY,
    person  TEXT NOT NULL,
    show    INTEGER NOT NULL,
    episode TEXT,
    model   TEXT NOT NULL,
    at      INTEGER NOT NULL,
    -- Its worst case, while it is under way.
    held    INTEGER NOT NULL,
    spent   INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX calls_by_time ON calls (at, held, spent);
CREATE INDEX calls_by_person ON calls (person, at);
CREATE INDEX calls_by_show ON calls (show, episode);
