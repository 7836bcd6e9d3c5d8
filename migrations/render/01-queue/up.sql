CREATE TABLE renders (
    turn       INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT NOT NULL UNIQUE,
    owner      TEXT NOT NULL,
    show       TEXT NOT NULL,
    person     TEXT NOT NULL,
    episode    TEXT NOT NULL,
    preview    INTEGER NOT NULL,
    state      TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'running', 'done', 'failed', 'cancelled')),
    -- Unix seconds.
    created_at INTEGER NOT NULL,
    frames     INTEGER NOT NULL DEFAULT 0,
    drawn      INTEGER NOT NULL DEFAULT 0,
    reused     INTEGER NOT NULL DEFAULT 0,
    -- Why it failed or, when done, a notice.
    message    TEXT
) STRICT;
CREATE INDEX renders_by_show ON renders (owner, show, turn);
CREATE INDEX renders_by_state ON renders (state, turn);
