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
    started_at INTEGER,
    -- It has ended, and rwd-auth has not yet been told.
    untold     INTEGER NOT NULL DEFAULT 0,
    frames     INTEGER NOT NULL DEFAULT 0,
    drawn      INTEGER NOT NULL DEFAULT 0,
    reused     INTEGER NOT NULL DEFAULT 0,
    -- Why it failed or, when done, a notice.
    message    TEXT
) STRICT;
CREATE INDEX renders_by_show ON renders (owner, show, turn);
CREATE INDEX renders_by_state ON renders (state, turn);
CREATE INDEX renders_untold ON renders (turn) WHERE untold;

-- What quotas count. It outlives the renders and the shows that it came from. A day is counted from 1970, in UTC.
CREATE TABLE usage (
    person       TEXT NOT NULL,
    day          INTEGER NOT NULL,
    starts       INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL,
    PRIMARY KEY (person, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX usage_by_day ON usage (day);
